import type { Program } from '../../../referee/program.js';
import { TILE } from '../format.js';
import { dungeon, squareOf, type DungeonTester, type DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

const climbKeys = new WeakMap<Program, string>();

/** Finds out, once for each program, which key climbs. Call it before the trial that will `climb`. */
export async function learnClimbKey(tester: DungeonTester): Promise<void> {
  if (climbKeys.has(tester.program)) return;
  const climbsOn = async (key: string): Promise<boolean> => {
    const trial = await tester.start(dungeon([1, 1, 'E  L']));
    const hasClimbed = await climb(tester, trial, key);
    trial.findings = [];
    return hasClimbed;
  };
  climbKeys.set(tester.program, !(await climbsOn('u')) && (await climbsOn('U')) ? 'U' : 'u');
}

/** Walks to the ladder, climbs it and takes a step. True if that shows the next floor. */
export async function climb(
  tester: DungeonTester,
  trial: DungeonTrial,
  key = climbKeys.get(tester.program) ?? 'u',
): Promise<boolean> {
  const { floor } = trial.state;
  const ladder = squareOf(trial, TILE.ladder);
  if (!ladder || !(await trial.walkTo(ladder, 12)) || !(await trial.press(key))) return false;
  if (key === 'U') trial.note(variant('capital-u'));
  // Some programs draw a new floor only after its first command.
  if (!trial.shown.rows) await trial.press(trial.state.floor > floor ? 'd' : 'a');
  if (!trial.shown.rows) await trial.press('a');
  return trial.isOn && trial.shown.rows !== undefined && trial.state.floor === floor + 1;
}
