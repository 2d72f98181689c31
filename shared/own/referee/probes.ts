import { QUIT_COMMAND } from '../../engine/guide.js';
import type { Tester } from '../../referee/tester.js';
import type { Atlas } from './atlas.js';
import { RULE } from './ids.js';
import type { OwnBelief } from './judge.js';
import { Pilot, type OwnTrial } from './pilot.js';

export type OwnTester = Tester<OwnBelief>;
type Outcome = Promise<boolean | string>;

const STEPS = 80_000;
const MOST_RUNS = 16;
/** After an event, these show what it has left behind. */
const KEYS_AFTER = 12;
const FREE_PLAY = { keys: 400, runs: 12 };
const NO_WAY =
  "It could not be put to the test, because the search has found no way to it on the game's levels. A smaller level would help.";

const obstacleIn = ({ trials }: OwnTester): string | undefined =>
  trials.find(({ state }) => state.obstacle)?.state.obstacle;

/** Steers the program to one kind of event or refusal, in several positions. */
export async function probeKind(atlas: Atlas, kind: string, tester: OwnTester): Outcome {
  const routes = atlas.routesTo(kind);
  const pilot = new Pilot(atlas.rules, kind, STEPS);
  if (routes.length === 0) return NO_WAY;
  let seen = 0;
  for (
    let run = 0;
    run < MOST_RUNS && !pilot.isSpent && (run < routes.length || seen === 0);
    run++
  ) {
    const route = routes[run % routes.length];
    if (!route) break;
    const trial = await tester.start([route.level]);
    // A program whose dice are not seeded would meet the same mishap again.
    const detour = Math.floor(run / routes.length);
    await pilot.wander(trial, detour, false);
    seen += Number(await pilot.steer(trial, route, detour === 0));
    await pilot.wander(trial, KEYS_AFTER);
    await pilot.checkEnding(trial);
    if (trial.findings.length > 0 && (seen === 0 || trial.hasFailed(kind))) return false;
  }
  return seen > 0 || (obstacleIn(tester) ?? false);
}

export async function probeShown({ levels }: Atlas, tester: OwnTester): Outcome {
  for (const level of levels) {
    const trial = await tester.start([level]);
    if (!trial.hasSeenBoard && trial.isOn)
      trial.accuse(RULE.shown, 'It drew no board before the first key.');
    else if (!trial.hasSeenBoard) trial.accuse(RULE.shown, 'It ended without drawing this level.');
  }
  return true;
}

export async function probeMoves({ rules, levels }: Atlas, tester: OwnTester): Outcome {
  const pilot = new Pilot(rules, RULE.moves, STEPS);
  let plain = 0;
  pilot.onTurn = ({ state }) =>
    (plain += Number(state.last?.fitting.every(({ isRefused }) => !isRefused)));
  for (const level of levels)
    await pilot.wander(await tester.start([level]), 3 * KEYS_AFTER, false);
  return plain > 0 || (obstacleIn(tester) ?? false);
}

export async function probeUnknownKey({ rules, levels }: Atlas, tester: OwnTester): Outcome {
  const [pilot, trial] = [
    new Pilot(rules, RULE.unknownKey, STEPS),
    await tester.start(levels.slice(0, 1)),
  ];
  const strange = Array.from('7j').filter((key) => !rules.keys.includes(key));
  for (const key of [...strange, ...strange, ...strange]) {
    if (pilot.canGoOn(trial)) await trial.press(key);
    await pilot.wander(trial, 1, false);
  }
  return trial.state.obstacle ?? (trial.hasMoved && trial.findings.length === 0);
}

export async function probeQuit({ levels }: Atlas, tester: OwnTester): Outcome {
  const trial: OwnTrial = await tester.start(levels.slice(0, 1));
  if (!trial.isOn) return false;
  await trial.press(QUIT_COMMAND.key);
  // It may ask whether to quit.
  await trial.answer('y', RULE.quit);
  if (!trial.shown.hasExited && !trial.shown.breakdown)
    trial.accuse(RULE.quit, 'The program went on after the key "q".');
  return true;
}

export async function playFreely(
  { rules }: Atlas,
  level: readonly string[],
  tester: OwnTester,
): Outcome {
  const pilot = new Pilot(rules, 'free play', STEPS);
  for (
    let [run, left] = [0, FREE_PLAY.keys];
    run < FREE_PLAY.runs && left > 0 && !pilot.isSpent;
    run++
  ) {
    const trial = await tester.start([level]);
    while (pilot.canGoOn(trial) && trial.keys.length < left) {
      await pilot.tryRefusals(trial);
      await pilot.wander(trial, 1);
    }
    await pilot.checkEnding(trial);
    left -= trial.keys.length;
  }
  return true;
}
