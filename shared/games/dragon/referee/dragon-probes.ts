import { DIRECTIONS, formatSquare, tileAt, type Rows } from '../../../engine/grid.js';
import type { Patch } from '../../../referee/carve.js';
import { distance, openWays, span } from '../../../referee/judge.js';
import { DRAGON } from '../format.js';
import { DEN, facing, maze, type MazeTester, type MazeTrial } from './mazes.js';

const NEVER_MOVES = 'It could not be put to the test, because the dragon never moved.';

/** Lets the dragon roam until `rule` is broken. Gives how many squares it was seen on. */
async function roam(
  tester: MazeTester,
  level: Rows[],
  rule: string,
  turns: number,
): Promise<number> {
  const trial = await tester.start(level);
  const visited = new Set([formatSquare(trial.state.monsters[0])]);
  while (trial.keys.length < turns && !trial.hasFailed(rule)) {
    if (!(await trial.pace())) return trial.keys.length < 20 ? 0 : visited.size;
    visited.add(formatSquare(trial.state.monsters[0]));
  }
  return visited.size;
}

export async function probeSteps(tester: MazeTester): Promise<boolean | string> {
  const squares = await roam(tester, maze(...DEN), 'dragon-steps', 60);
  return squares === 1 ? NEVER_MOVES : squares > 1;
}

export async function probeDragonWalls(tester: MazeTester): Promise<boolean | string> {
  const cage: Patch = [3, 12, '#+-|#', '|   +', '- D -', '+   |', '#|-+#'];
  const squares = await roam(tester, maze(cage), 'dragon-walls', 150);
  return squares === 1 ? NEVER_MOVES : squares > 1;
}

/** Every square of the cage is next to the princess or the exit, or a step from one that is. */
export async function probeDragonPieces(tester: MazeTester): Promise<boolean> {
  return (await roam(tester, maze([8, 18, ' P', ' DF']), 'dragon-walls', 150)) > 0;
}

/** Only a hero who steps up to the dragon lets it draw his own square. A wall may block it first, so he tries from each side. */
export async function probeTrampling(tester: MazeTester): Promise<boolean> {
  let sparesCorners = false;
  for (const way of [...DIRECTIONS, ...DIRECTIONS, ...DIRECTIONS]) {
    const trial = await tester.start(facing(way));
    let [dragon] = trial.state.monsters;
    while (trial.keys.length < 30 && trial.isOn && !trial.hasFailed('dragon-walls')) {
      [dragon] = trial.state.monsters;
      const { player } = trial.state;
      await trial.press(keyToCloseIn(trial));
      // A death may show one board late, so the hero must outlive the next turn too.
      sparesCorners ||= !trial.isOver && span(player, dragon) === 1;
    }
    if (trial.hasFailed('dragon-walls')) break;
    // With no wall to stop it, a dragon that stayed and killed has been stopped by the hero.
    const isFree = openWays(trial.state.terrain, dragon).length === DIRECTIONS.length;
    const { rows } = trial.shown;
    // Without a last board, it may have killed from a corner instead.
    const hasStayed = rows ? tileAt(rows, dragon) === DRAGON : sparesCorners;
    if (trial.isOver && isFree && hasStayed) break;
  }
  return true;
}

/** Waits where a step would let the dragon make the last move between them. */
function keyToCloseIn(trial: MazeTrial): string {
  const { player, monsters } = trial.state;
  return distance(player, monsters[0]) % 2 === 1 ? 'f' : (trial.keyTowards(monsters[0]) ?? 'f');
}
