import type { WatchedGame } from '../../sdk/index.js';
import { useRewind, WatchedStage } from '../game/watched-stage.js';
import { client, useSession } from '../server.js';

interface Trimmings {
  /** From the wall, for an instructor. */
  readonly chance?: number | null | undefined;
}

/** Somebody else's game, over a second connection, so that one's own place is kept. */
export function Peek({
  id,
  credential,
  ...trimmings
}: Trimmings & { id: string; credential: string | undefined }) {
  const { value: game, failure } = useSession(
    (signal) => client.watch(id, { key: credential, signal }),
    [id],
  );
  if (game && !failure) return <Peeking game={game} {...trimmings} />;
  return (
    <section class="stage notice" aria-label="Game">
      <p role="status">{failure?.message ?? 'Connecting…'}</p>
    </section>
  );
}

function Peeking({ game, chance = null }: Trimmings & { game: WatchedGame }) {
  const odds = chance === null ? game.latest('odds') : { chance };
  return <WatchedStage game={game} rewind={useRewind(game)} odds={odds} />;
}
