import type { ComponentChildren } from 'preact';
import { spectatorNotice, Stage } from '../game/stage.js';
import { client, useSession } from '../server.js';

/** Somebody else's game, over a second socket, so that one's own place is kept. */
export function Peek({
  id,
  credential,
  banner,
  chance = null,
}: {
  id: string;
  /** From the wall, for an instructor. */
  chance?: number | null | undefined;
  credential: string | undefined;
  banner?: ComponentChildren;
}) {
  const { value: game, failure } = useSession(
    (signal) => client.watch(id, { key: credential, signal }),
    [id],
  );
  if (game && !failure)
    return (
      <Stage
        view={game.board}
        guide={game.joined.guide}
        options={game.joined.options}
        other={game.joined}
        notice={spectatorNotice(game)}
        banner={banner}
        odds={chance === null ? game.latest('odds') : { chance }}
      />
    );
  return (
    <section class="stage notice" aria-label="Game">
      <p role="status">{failure?.message ?? 'Connecting…'}</p>
    </section>
  );
}
