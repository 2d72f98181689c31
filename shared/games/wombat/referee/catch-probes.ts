// The probe for `wombat-catches`, and the runs that show its variants.
import { DIRECTIONS, formatSquare, neighbour, type Direction } from '../../../engine/grid.js';
import { room, turned, type Patch } from '../../../referee/carve.js';
import { closestTo, distance, isBy, openWays, span } from '../../../referee/judge.js';
import { climb, learnClimbKey } from './climbing.js';
import { dungeon, floor, gapOf, huntingGround, stepsAlone, WATCHED_STEPS } from './dungeons.js';
import type { DungeonTester, DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

const ENOUGH_CATCHES = 8;

export async function probeCatches(tester: DungeonTester): Promise<boolean> {
  let catches = 0;
  for (let run = 0; run < 16 && (catches < ENOUGH_CATCHES || run < 4); run++) {
    const trial = await startHunt(tester, run);
    await hunt(trial, WATCHED_STEPS, 2);
    if ((await isConvicted(tester, trial)) || !trial.isOn) return false;
    catches += trial.state.catches;
  }
  return catches >= 3;
}

/** A program may keep the first floor's E in mind. */
export async function probeCatchUpstairs(tester: DungeonTester): Promise<boolean> {
  await learnClimbKey(tester);
  const [first = [], , ...rest] = dungeon([1, 1, 'E  L']);
  const trial = await tester.start([first, floor([[5, 4, ' W   E  ']]), ...rest]);
  if (await climb(tester, trial)) await hunt(trial, WATCHED_STEPS, 1);
  await isConvicted(tester, trial);
  return true;
}

/** A wall keeps the wombat two squares away, so no reading allows a catch, not even one that hides it by a reset. */
export async function probeReach(tester: DungeonTester): Promise<boolean> {
  const trial = await tester.start(dungeon([1, 1, 'E         '], [3, 7, ' W ']));
  const isCaged = ({ monsters }: DungeonTrial['state']): boolean =>
    monsters.length === 1 && monsters.every(({ row }) => row === 3);
  for (const key of 'ddddddddaaddaaddaa') {
    const before = trial.state;
    if (!isCaged(before) || !(await trial.press(key)) || !isCaged(trial.state)) break;
    if (trial.hasFailed('wombat-catches')) return true;
    if (trial.state.catches === 0) continue;
    const message = `The player was sent back to E on the step from ${formatSquare(before.player)}, though a wall kept the wombat two squares away.`;
    trial.accuse('wombat-catches', message, before.player, ['wombat-walls']);
    return true;
  }
  trial.findings = [];
  return true;
}

/** In a corridor the wombat can only be met from one side, whatever it draws. */
export async function probeEachSide(tester: DungeonTester): Promise<boolean> {
  for (const length of [7, 8, 6])
    for (const way of DIRECTIONS) {
      const trial = await tester.start(dungeon(corridor(way, length)));
      await hunt(trial, WATCHED_STEPS, 2);
      if (await isConvicted(tester, trial)) return true;
    }
  return true;
}

/** It leads from the E to the wombat. */
function corridor(way: Direction, length: number): Patch {
  return turned(way, 2, 6, `E${' '.repeat(length - 3)}W `);
}

function startHunt(tester: DungeonTester, run: number): Promise<DungeonTrial> {
  return tester.start(dungeon(...huntingGround(run)));
}

/** Gives where the wombats were before the last key. */
async function hunt(trial: DungeonTrial, mostKeys: number, mostCatches: number) {
  let { monsters } = trial.state;
  while (
    trial.isOn &&
    trial.keys.length < mostKeys &&
    trial.state.catches < mostCatches &&
    !trial.hasFailed('wombat-catches')
  ) {
    ({ monsters } = trial.state);
    await trial.press(keyToHunt(trial));
  }
  return monsters;
}

/** Some programs scatter their wombats after a catch. One that lands near its old square only seems never to have come close. */
export async function isConvicted(tester: DungeonTester, trial: DungeonTrial): Promise<boolean> {
  const charge = trial.findings.find(
    ({ rule, verdict }) => rule === 'wombat-catches' && verdict === 'fail',
  );
  if (!charge || charge.isLate || charge.breakdown) return charge !== undefined;
  for (let run = 0; run < 6; run++) {
    const other = await startHunt(tester, run);
    const before = await hunt(other, WATCHED_STEPS, 1);
    other.findings = [];
    if (other.state.monsters.every((now) => isBy(before, now))) continue;
    trial.findings = trial.findings.filter((finding) => finding !== charge);
    return false;
  }
  return true;
}

/** The file's wombat is caged, so the one that is met is the one that appears later. */
export async function probeNewcomer(tester: DungeonTester): Promise<boolean> {
  for (let run = 0; run < 8; run++) {
    // The floors differ, so that a program that always draws alike does not always put it out of reach.
    const [top, cage] = run % 2 === 0 ? [1, 11] : [3, 1];
    const trial = await tester.start(
      dungeon(
        room(top, 1, 3 + (run % 3), 10 + run),
        [top, 1, 'E'],
        [top, 10 + run, 'L'],
        [cage, 18, ' W '],
      ),
    );
    while (trial.keys.length < gapOf(trial) && (await trial.pace()));
    await hunt(trial, gapOf(trial) + WATCHED_STEPS, 1);
    if (await isConvicted(tester, trial)) return true;
    if (trial.state.catches > 0) break;
  }
  return true;
}

/** The cage touches the corridor only at a corner, so any catch here is by a corner. */
export async function probeCorners(tester: DungeonTester): Promise<boolean> {
  const isAtCorner = ({ player, monsters }: DungeonTrial['state']) => isBy(monsters, player, span);
  for (const cage of ['W  ', ' W ', '  W'])
    for (const way of DIRECTIONS) {
      const trial = await tester.start(dungeon(turned(way, 3, 3, 'E  ###', `###${cage}`)));
      let hasPassed = false;
      const most = Math.min(WATCHED_STEPS, stepsAlone(trial));
      while (trial.keys.length < most && trial.state.catches === 0 && !hasPassed) {
        // A catch may show one board late.
        hasPassed = trial.keys !== '' && isAtCorner(trial.state);
        if (!(await trial.pace())) return true;
      }
      // Where the course has corners catch, the judge has said what is due.
      if (trial.state.options.diagonal && trial.hasFailed('wombat-catches')) return true;
      trial.findings = [];
      // Back on the E, the step is a bump, after which some programs draw nothing.
      const isCaught = trial.state.catches > 0 || (hasPassed && !trial.shown.rows);
      if (isCaught) trial.note(variant('corners'));
      if (isCaught || hasPassed) return true;
    }
  return true;
}

/** A wombat walks straight away one time in four. */
const MOST_APPROACHES = 36;

/** An early check shows only if the wombat then walks straight away. Where every run draws alike, one side makes it. */
export async function probeEarlyCheck(tester: DungeonTester): Promise<boolean> {
  for (let tries = 0; tries < MOST_APPROACHES; tries++) {
    const way = DIRECTIONS[tries % DIRECTIONS.length] ?? DIRECTIONS[0];
    const start: Patch = [5 - 2 * way.row, 6 - 2 * way.col, 'E'];
    const trial = await tester.start(dungeon(room(1, 1, 9, 11), start, [5, 6, 'W']));
    await trial.press(way.key);
    trial.findings = trial.findings.filter(({ verdict }) => verdict === 'variant');
    const isShown = trial.findings.some((finding) => finding.variant === 'checked-before');
    // Wombats that are sent home after a catch never show where they had gone.
    const isHidden = tries >= 2 * DIRECTIONS.length && tester.trials.every(isAtHome);
    if (isShown || isHidden || !trial.isOn || trial.state.catches === 0) break;
  }
  return true;
}

function isAtHome({ state }: DungeonTrial): boolean {
  return isBy(state.monsters, { row: 5, col: 6 }, distance, 0);
}

/** Towards the wombat, and away from one that should have caught the player, to see whether it does so late. */
function keyToHunt(trial: DungeonTrial): string {
  const { terrain, player, monsters, owed } = trial.state;
  const wombat = closestTo(player, monsters) ?? player;
  const open = openWays(terrain, player);
  const gap = (way: Direction): number => distance(neighbour(player, way), wombat);
  // Turned round at each step, so that ties do not always go the same way.
  const ordered = trial.keys.length % 2 === 0 ? open : open.toReversed();
  return (
    ordered
      .toSorted((a, b) => (owed ? gap(b) - gap(a) : gap(a) - gap(b)))
      .find((way) => gap(way) > 0)?.key ?? 'd'
  );
}
