import type { GameView } from '@mazecast/shared/engine/scene';
import { writeLevel } from '@mazecast/shared/games/levels';
import type { Replay } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { gameSet } from '../games.js';
import { recall } from '../memory.js';
import { Progress } from '../parts/progress.js';
import { api, useAction } from '../server.js';

/** The level goes up again, since the game may have been played on one that has changed or was random. */
export function PlayOn({ replay: { level, options }, view }: { replay: Replay; view: GameView }) {
  const starting = useAction();
  const start = async (signal: AbortSignal): Promise<void> => {
    const { id } = await api.upload(
      {
        name: level.name.slice(0, 64),
        files: writeLevel(gameSet.withEditions({}), level),
        editions: {},
      },
      { timeoutMs: 60_000 },
    );
    await startPlaying(
      {
        level: id,
        name: recall('name') || undefined,
        // What the game had as usual must not be filled in by the server's course.
        ...Object.fromEntries(
          (gameSet.rulesetOf(level).guide.numbers ?? []).map(({ name, usual }) => [name, usual]),
        ),
        ...options,
        position: { player: view.player, monsters: [...view.monsters], inventory: view.inventory },
      },
      { signal },
    );
  };
  return (
    <>
      <button
        class="primary"
        disabled={view.status === 'won' || view.status === 'lost'}
        onClick={() => starting.run(start)}
      >
        Play on from here
      </button>
      <Progress {...starting} />
    </>
  );
}
