import { useLayoutEffect } from 'preact/hooks';
import type { WatchedGame } from '../../sdk/index.js';
import { Page, Waiting } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { navigate, showAddress } from '../router.js';
import { api, client, useSession } from '../server.js';
import { connectionNotice, GameBadges, GuideCard, Stage } from './stage.js';

/** An old link leads on to the game that its player is in now. If there is none, it opens the replay. */
async function watchNewest(id: string, signal: AbortSignal): Promise<WatchedGame | undefined> {
  const first = await client.watch(id, { signal });
  if (first.board.status === 'playing') return first;
  let { next } = first.joined;
  first.close();
  while (next !== undefined) {
    const later = await api.game(next, { signal }).catch(() => undefined);
    if (later?.status === 'playing') return client.watch(later.game, { signal });
    next = later?.next;
  }
  if (!signal.aborted) navigate(`replay/${id}${location.search}`, { replace: true });
  return undefined;
}

export function WatchView({ id }: { id: string }) {
  const { value: game, failure } = useSession(
    (signal) => watchNewest(id.toUpperCase(), signal),
    [id],
  );
  return game && !failure ? <Watching game={game} /> : <Waiting problem={failure?.message} />;
}

function Watching({ game }: { game: WatchedGame }) {
  const { board, joined } = game;
  const { guide, level, name } = joined;
  useLayoutEffect(() => showAddress(`watch/${board.game}`), [board.game]);
  const actions = (
    <a class="button" href={`replay/${board.game}`}>
      Replay
    </a>
  );
  return (
    <Page
      title={name === undefined ? `Watching ${level}` : `Watching ${name} on ${level}`}
      layout="game"
      badges={<GameBadges game={game} />}
    >
      <Stage view={board} guide={guide} notice={connectionNotice(game)} actions={actions} />
      <div class="side">
        <Share heading="Watch along" code={board.game} link={joined.link} />
        <GuideCard guide={guide} />
      </div>
    </Page>
  );
}
