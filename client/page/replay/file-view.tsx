import type { GameView } from '@mazecast/shared/engine/scene';
import { decodeFile } from '@mazecast/shared/levels/decode';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { parseReplay } from '@mazecast/shared/protocol/replay';
import { LARGEST_REPLAY_BYTES } from '@mazecast/shared/protocol/replay-page';
import { reviewIn } from '@mazecast/shared/protocol/saved-review';
import { MazecastError } from '../../sdk/errors.js';
import { gameSet } from '../games.js';
import { OpenReplay } from '../lobby/open-replay.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { PlayOn } from './play-on.js';
import { Saving } from './saving.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

async function read(file: File): Promise<{ timeline: Timeline; review: Review | undefined }> {
  const refuse = (why: string) => new MazecastError('bad-message', `${file.name}: ${why}`);
  if (file.size > LARGEST_REPLAY_BYTES) throw refuse('This is larger than any replay.');
  const bytes = await file.arrayBuffer().catch(() => {
    throw refuse('The file has moved or changed. Choose it again.');
  });
  const text = decodeFile(new Uint8Array(bytes));
  if (!text.ok) throw refuse(text.message);
  const replay = parseReplay(gameSet, text.value);
  if (!replay.ok) throw refuse(replay.message);
  return { timeline: new Timeline(replay.value), review: reviewIn(text.value) };
}

/** A downloaded replay, which goes to no server. The tab's history holds the file, so Back and a reload find it again. */
export function FileView() {
  const file: unknown = history.state;
  const { value, failure } = useLoaded(
    async () => (file instanceof File ? read(file) : undefined),
    [],
  );
  if (file instanceof File && !value && !failure) return <Waiting />;
  if (!value)
    return (
      <Page title="A saved replay" layout="notice">
        <Problem failure={failure} />
        <OpenReplay />
      </Page>
    );
  const { timeline, review } = value;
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
    <Viewer timeline={timeline} review={review} tools={tools}>
      <Saving replay={timeline.replay} review={review} />
    </Viewer>
  );
}
