import { sameSquare } from '../../../engine/grid.js';
import { room, type Patch } from '../../../referee/carve.js';
import { distance, fault } from '../../../referee/judge.js';
import { DEN, maze, SAMPLE, type MazeTester } from './mazes.js';
import { variant } from './variants.js';

export async function probeShown(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(SAMPLE);
  return (await trial.press('dsawfddsaaw')) && trial.hasMoved;
}

/** The named maze differs from the usual one only in where the hero starts. */
export async function probeArgument(tester: MazeTester): Promise<boolean> {
  const startingAt = (col: number) => maze(room(1, 1, 1, 9), [1, col, 'h']);
  const namedLevel = { name: 'named', ruleset: 'dragon', floors: startingAt(6) };
  const trial = await tester.start(startingAt(1), { namedLevel });
  await trial.press('d');
  trial.findings = [];
  if (trial.hasSeenBoard && trial.state.player.col <= 2) trial.note(variant('ignores-argument'));
  return true;
}

/** The dragon is kept out of the hero's rows and columns, in case it kills from afar. */
const HALL = maze(room(1, 1, 7, 9), [4, 5, 'h'], [9, 13, ' D ']);

export async function probeMoves(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(HALL);
  if (!(await trial.press('dwaassdwd'))) return false;
  await trial.press('A');
  return trial.hasMoved;
}

/** A dragon that has had several turns since it was last seen is nearer than two squares less than half the time. */
const WAITING_ROUNDS = 12;

/** A wait that is refused shows only in that the dragon gets no turn. */
export async function probeWaiting(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze(...DEN));
  let [stirs, waited] = [0, trial.evidence];
  for (let round = 0; round < WAITING_ROUNDS; round++) {
    const [lair] = trial.state.monsters;
    if (!(await trial.press('fff'))) return false;
    if (!sameSquare(trial.state.monsters[0], lair)) return true;
    if (round === 0) waited = trial.evidence;
    if (!(await trial.pace())) return false;
    const gone = distance(trial.state.monsters[0], lair);
    if (gone > 1) return true;
    stirs += gone;
  }
  // A dragon that is drawn where it was may be one that seldom moves, or one that keeps walking into a wall.
  if (stirs >= (waited.after.length > 0 ? WAITING_ROUNDS / 3 : 1)) {
    const message = 'The key "f" does not wait: the dragon gets no turn, as it does after a move.';
    trial.findings.push({ ...fault('hero-moves', message), evidence: waited });
  }
  return true;
}

/** Each way into each kind of wall, and into the outer wall. */
export async function probeWalls(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze([1, 1, 'h ', '  ']));
  const walls: Patch = [2, 2, '#+-|#', '+   +', '- h -', '|   |', '#+-|#'];
  if (!(await trial.press('wadwdsdsasa')) || trial.hasFailed('hero-walls'))
    return trial.hasFailed('hero-walls');
  const inner = await tester.start(maze(walls));
  for (const key of 'wwawasasasdsdsdwdwdw')
    if (!inner.hasFailed('hero-walls')) await inner.press(key);
  return inner.isOn && inner.hasSeenBoard && !inner.hasFailed('hero-moves');
}

export async function probeRefusals(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze(...DEN));
  // Where no board follows a refusal, only the next move can show that the dragon has had two turns.
  for (let round = 0; round < 8 && !trial.hasFailed('refused-key'); round++)
    if (!(await trial.press(round % 2 === 0 ? 'xdwa' : 'wd7a'))) return false;
  await trial.answer('', 'refused-key');
  return trial.hasMoved;
}

export async function probeRescue(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze([1, 1, 'h P  ', '     ']));
  return (await trial.press('ddddsafaw')) && trial.state.rescued && trial.isOn;
}
