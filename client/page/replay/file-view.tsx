import type { GameView } from '@mazecast/shared/engine/scene';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { parseReplay } from '@mazecast/shared/protocol/replay';
import { LARGEST_REPLAY_BYTES } from '@mazecast/shared/protocol/replay-page';
import { MazecastError } from '../../sdk/index.js';
import { gameSet } from '../games.js';
import { OpenReplay } from '../lobby/open-replay.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { PlayOn } from './play-on.js';
import { Saving } from './saving.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

async function read(file: File): Promise<Timeline> {
  const refuse = (why: string) => new MazecastError('bad-message', `${file.name}: ${why}`);
  if (file.size > LARGEST_REPLAY_BYTES) throw refuse('This is larger than any replay.');
  const bytes = await file.arrayBuffer().catch(() => {
    throw refuse('The file has moved or changed. Choose it again.');
  });
  const text = decodeFile(new Uint8Array(bytes));
  const replay = text.ok ? parseReplay(gameSet, text.value) : text;
  if (!replay.ok) throw refuse(replay.message);
  return new Timeline(replay.value);
}

/** A downloaded replay, which goes to no server. The tab's history holds the file, so Back and a reload find it again. */
export function FileView() {
  const file: unknown = history.state;
  const { value: timeline, failure } = useLoaded(
    async () => (file instanceof File ? read(file) : undefined),
    [],
  );
  if (file instanceof File && !timeline && !failure) return <Waiting />;
  if (!timeline)
    return (
      <Page title="A saved replay" layout="notice">
        <Problem failure={failure} />
        <OpenReplay />
      </Page>
    );
  const tools = (view: GameView) => (
    <section class="card">
      <h2>A saved replay</h2>
      <div class="row">
        <OpenReplay />
        {timeline.last.ruleset.arrange && <PlayOn replay={timeline.replay} view={view} />}
      </div>
    </section>
  );
  return (
    <Viewer timeline={timeline} tools={tools}>
      <Saving replay={timeline.replay} />
    </Viewer>
  );
}
