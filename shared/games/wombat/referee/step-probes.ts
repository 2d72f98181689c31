// The probe for `wombat-steps`.
import {
  DIRECTIONS,
  formatSquare,
  neighbour,
  sameSquare,
  type Rows,
  type Square,
} from '../../../engine/grid.js';
import { room } from '../../../referee/carve.js';
import { followsClock, RESEEDS } from '../../../referee/clock.js';
import { DiceTest } from '../../../referee/dice-test.js';
import { distance, openWays } from '../../../referee/judge.js';
import { misdrawnWombats, type DungeonBelief } from './belief.js';
import {
  dungeon,
  hall,
  stepsAlone,
  WATCHED_STEPS,
  type DungeonTester,
  type DungeonTrial,
} from './dungeons.js';
import { variant } from './variants.js';

const STUCK_TURNS = 60;
/** Long enough for three of the handout's newcomers to show whether they move. */
const LEAST_KEYS = 125;
/** A wombat may rest, but is taken to try a move on at least this share of its steps. */
const LEAST_EFFORT = 0.6;
const FALSE_ALARMS = 1e-8;

/** Small rooms, in which wombats that all drift one way still stay apart. A newcomer may spoil one corridor, but hardly both. */
const CELLS = [11, 1].map((row) =>
  dungeon(
    ...[3, 7].flatMap((top) => [1, 5, 9, 13, 17].map((left) => room(top, left, 3, 3))),
    [4, 10, 'W'],
    [row, 17, 'E   '],
  ),
);

interface Watched {
  readonly trial: DungeonTrial;
  readonly test: DiceTest;
  readonly isCutShort: boolean;
}

export async function probeSteps(tester: DungeonTester): Promise<boolean> {
  let watched = await watchSteps(tester, hall(), LEAST_KEYS, 200);
  if (watched.isCutShort) return watched.test.taken.size > 1;
  for (const floors of CELLS) {
    const { size } = watched.test.taken;
    if (watched.test.complaint || watched.test.isFair) break;
    if (size <= 1 && watched.test.turns >= STUCK_TURNS) break;
    const again = await watchSteps(tester, floors, 0, 400);
    if (!again.isCutShort) watched = again;
    else again.trial.findings = [];
  }
  const { trial, test } = watched;
  if (test.turns < 20) return false;
  const { complaint, taken, turns } = test;
  const isStuck = taken.size <= 1 && turns >= STUCK_TURNS;
  if (!isStuck && !complaint) return true;
  const ways = [...taken].map(({ name }) => name).join();
  const message = isStuck
    ? `In ${trial.keys.length} steps, the wombats ${ways === '' ? 'never moved' : `only ever went ${ways}`}.`
    : `The wombats do not move at random: they ${complaint ?? ''}.`;
  const isReseeded = taken.size > 0 && (await followsClock(tester, hall()));
  trial.accuse(
    'wombat-steps',
    isReseeded ? `${message} ${RESEEDS}` : message,
    trial.state.monsters[0],
  );
  return true;
}

async function watchSteps(
  tester: DungeonTester,
  floors: Rows[],
  leastKeys: number,
  mostKeys: number,
): Promise<Watched> {
  const [trial, test] = [await tester.start(floors), new DiceTest('random')];
  let stays = new Map<string, number>();
  while (
    trial.keys.length < mostKeys &&
    (trial.keys.length < leastKeys || !test.isFair) &&
    !test.complaint &&
    !(test.turns >= STUCK_TURNS && test.taken.size <= 1)
  ) {
    const before = trial.state;
    if (!(await trial.pace()) || trial.hasFailed('wombat-steps', 'wombat-walls', 'player-moves'))
      return { trial, test, isCutShort: true };
    addSteps(test, before, trial.state);
    // Wombats that all stand still, or all drift one way, are left to the test of the dice, which says more.
    if (test.taken.size === DIRECTIONS.length) stays = noteStays(trial, stays);
  }
  return { trial, test, isCutShort: false };
}

/** Counts the steps that each wombat in the hall has stayed where it is, and accuses one that never leaves. */
function noteStays(trial: DungeonTrial, before: ReadonlyMap<string, number>): Map<string, number> {
  const { monsters, terrain } = trial.state;
  const stays = monsters
    .filter(({ row }) => row >= 3 && row <= 9)
    .map((wombat) => {
      const steps = (before.get(formatSquare(wombat)) ?? 0) + 1;
      const open = openWays(terrain, wombat).length / DIRECTIONS.length;
      return { wombat, steps, chance: (1 - LEAST_EFFORT * open) ** (steps - 1) };
    });
  const still = stays.find(({ chance }) => chance < FALSE_ALARMS);
  if (still) {
    const message = `The wombat at ${formatSquare(still.wombat)} has not moved in ${still.steps} steps.`;
    trial.accuse('wombat-steps', message, still.wombat, misdrawnWombats(trial.state));
  }
  return new Map(stays.map(({ wombat, steps }) => [formatSquare(wombat), steps]));
}

function addSteps(test: DiceTest, before: DungeonBelief, after: DungeonBelief): void {
  if (
    after.catches > before.catches ||
    after.wombats !== before.wombats ||
    before.wombats > before.monsters.length ||
    before.isArriving ||
    after.unseenSteps + before.unseenSteps > 0
  )
    return;
  const openFrom = (square: Square) => openWays(before.terrain, square);
  const reachOf = (square: Square): Square[] => [
    square,
    ...openFrom(square).map((way) => neighbour(square, way)),
  ];
  for (const from of before.monsters) {
    const to = after.monsters.find((wombat) => distance(wombat, from) <= 1);
    // Only a wombat that shares no square with anybody's next step can be told apart on the next board.
    const isAlone = [before.player, ...before.monsters]
      .filter((other) => other !== from && distance(other, from) <= 2)
      .flatMap(reachOf)
      .every((square) => !reachOf(from).some((own) => sameSquare(own, square)));
    if (to && isAlone && from.row >= 3 && from.row <= 9) test.add(from, to, openFrom(from));
  }
}

/** In a corridor at least half of all draws are blocked, so a wombat that never stays there draws again. */
export async function probeRedraws(tester: DungeonTester): Promise<boolean> {
  const start = () => tester.start(dungeon([6, 14, ' W ']));
  let trial = await start();
  for (let steps = 0; steps < WATCHED_STEPS; steps++) {
    if (trial.keys.length >= stepsAlone(trial)) trial = await start();
    const [from] = trial.state.monsters;
    const to = (await trial.pace()) && trial.state.monsters[0];
    if (!from || !to || sameSquare(from, to)) return true;
  }
  trial.note(variant('draws-again'));
  return true;
}
