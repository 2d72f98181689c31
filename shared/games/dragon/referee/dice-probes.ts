// The probe for `dragon-random`.
import { formatSquare, sameSquare } from '../../../engine/grid.js';
import { CLOCK_TICK_MS, followsClock, RESEEDS } from '../../../referee/clock.js';
import { DiceTest } from '../../../referee/dice-test.js';
import { openWays } from '../../../referee/judge.js';
import { DEN, maze, type MazeTester, type MazeTrial } from './mazes.js';
import { variant } from './variants.js';

const LEVEL = maze(...DEN);
/** Fair draws are cleared after about 300. Only a bias that is too slight to matter uses all of these. */
const MOST_DRAWS = 3000;
const COMPARED_DRAWS = 20;
const MOST_RUNS_AT_ONCE = 4;
const CHEATS = ['dragon-walls', 'dragon-steps'];
const MUST_STAY = ' A dragon whose draw is blocked must stay where it is, and not draw again.';

export async function probeRandom(tester: MazeTester): Promise<boolean> {
  const repeatsItself = await hasOneSequence(tester);
  const last = tester.trials.at(-1);
  const [trial, test] = [last?.isOn ? last : await tester.start(LEVEL), new DiceTest('even')];
  const others = tester.program.isSideBySide && !repeatsItself ? MOST_RUNS_AT_ONCE - 1 : 0;
  await watchDraws(tester, trial, test, others);
  const { complaint, taken, turns } = test;
  // Runs side by side may gather enough draws before each has cheated, and one run alone would not.
  const hasCheated = tester.trials.some((each) => each.hasFailed(...CHEATS));
  if (!complaint) return !hasCheated && (test.isFair || turns >= MOST_DRAWS);
  const hint = complaint.startsWith('stayed put 0 ') ? MUST_STAY : '';
  const message =
    taken.size === 0
      ? `The dragon never moved in ${turns} turns.`
      : `The dragon ${complaint}.${(await followsClock(tester, LEVEL)) ? ` ${RESEEDS}` : hint}`;
  trial.accuse('dragon-random', message, trial.state.monsters[0]);
  return true;
}

/** Adds draws until the test is decided, and brings in up to `others` more runs to share the work. */
async function watchDraws(
  tester: MazeTester,
  trial: MazeTrial,
  test: DiceTest,
  others: number,
): Promise<void> {
  const isOpen = (): boolean => !test.isFair && !test.complaint && test.turns < MOST_DRAWS;
  const watch = async (): Promise<void> => {
    for (let misses = 0; isOpen() && misses < COMPARED_DRAWS;) {
      const { terrain, player, monsters, unseenTurns } = trial.state;
      if (!(await trial.pace()) || trial.hasFailed(...CHEATS)) return;
      const isClear = unseenTurns + trial.state.unseenTurns === 0 && !trial.isAt(player);
      misses = isClear ? 0 : misses + 1;
      const [from] = monsters;
      if (isClear) test.add(from, trial.state.monsters[0], openWays(terrain, from), trial);
    }
  };
  const bringIn = async (): Promise<void> => {
    // Runs that begin within one second may draw alike, and the test would count each draw twice.
    await tester.program.rest(CLOCK_TICK_MS);
    if (!isOpen()) return;
    await tester.alongside(async (other) =>
      watchDraws(other, await other.start(LEVEL), test, others - 1),
    );
  };
  await trial.pace();
  for (const result of await Promise.allSettled([watch(), ...(others > 0 ? [bringIn()] : [])]))
    if (result.status === 'rejected') throw result.reason;
}

async function hasOneSequence(tester: MazeTester): Promise<boolean> {
  const first = await tester.start(LEVEL);
  const [lair] = first.state.monsters;
  const path: string[] = [];
  let hasMoved = false;
  while (path.length < COMPARED_DRAWS && (await first.pace())) {
    path.push(formatSquare(first.state.monsters[0]));
    hasMoved ||= !sameSquare(first.state.monsters[0], lair);
  }
  const repeats = async (): Promise<boolean> => {
    const trial = await tester.start(LEVEL);
    for (const square of path)
      if (!(await trial.pace()) || formatSquare(trial.state.monsters[0]) !== square) return false;
    return true;
  };
  if (!hasMoved || path.length < COMPARED_DRAWS || !(await repeats())) return false;
  // A generator that is seeded from the clock repeats itself within one second.
  await tester.program.rest(CLOCK_TICK_MS);
  if (!(await repeats())) return false;
  first.note(variant('same-sequence'));
  return true;
}
