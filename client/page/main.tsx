import { render, type JSX } from 'preact';
import { PlayView } from './game/play-view.js';
import { WatchView } from './game/watch-view.js';
import { Lobby } from './lobby/lobby.js';
import { lazyView } from './parts/lazy-view.js';
import { Waiting } from './parts/page.js';
import { useRoute } from './router.js';
import { applyTheme } from './theme.js';
import { survivesTranslation } from './translation.js';

const VIEWS: Partial<Record<string, (props: { id: string }) => JSX.Element>> = {
  '': Lobby,
  play: PlayView,
  watch: WatchView,
  replay: lazyView(async () => (await withGames(import('./replay/replay-view.js'))).ReplayView),
  embed: lazyView(async () => (await import('./embed/embed-view.js')).EmbedView),
  level: lazyView(async () => (await withGames(import('./editor/editor-view.js'))).EditorView),
  join: lazyView(async () => (await import('./class/join-view.js')).JoinView),
  attend: lazyView(async () => (await import('./class/attend-view.js')).AttendView),
  'hand-in': lazyView(async () => (await import('./hand-in/hand-in-view.js')).HandInView),
  teach: lazyView(async () => (await import('./teach/teach-view.js')).TeachView),
};

const SavedReplay = lazyView(
  async () => (await withGames(import('./replay/file-view.js'))).FileView,
);

async function withGames<Code>(code: Promise<Code>): Promise<Code> {
  await Promise.all([code, import('./games.js').then(({ loadGames }) => loadGames())]);
  return code;
}

const WITHOUT_ID = ['', 'level', 'teach'];

function Nowhere() {
  return <Waiting problem="There is nothing at this address." />;
}

function App() {
  const { view, id, visit } = useRoute();
  const isKnown = Object.hasOwn(VIEWS, view) && (id !== '' || WITHOUT_ID.includes(view));
  const View = view === 'replay' && id === '' ? SavedReplay : (isKnown && VIEWS[view]) || Nowhere;
  // A frame may begin only at an embed, and must not lead on from there.
  if (window.top !== window && view !== 'embed') return null;
  return <View key={visit} id={id} />;
}

applyTheme();
const root = document.getElementById('app') ?? document.body;
root.querySelector('.loading')?.remove();
survivesTranslation(root)(() => render(<App />, root));
