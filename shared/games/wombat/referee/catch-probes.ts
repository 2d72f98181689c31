// The probe for `wombat-catches`, and the runs that show its variants.
import { DIRECTIONS, formatSquare, neighbour, type Direction } from '../../../engine/grid.js';
import { room, type Patch } from '../../../referee/carve.js';
import { closestTo, distance, isBy, openWays } from '../../../referee/judge.js';
import { STEPS_PER_WOMBAT } from './belief.js';
import { ALONE_STEPS, dungeon, type DungeonTester, type DungeonTrial } from './dungeons.js';

const ENOUGH_CATCHES = 12;

export async function probeCatches(tester: DungeonTester): Promise<boolean> {
  if (await reachesThroughWall(tester)) return true;
  let catches = 0;
  for (let run = 0; run < 16 && catches < ENOUGH_CATCHES; run++) {
    if (!tester.hasTime && catches >= 3) break;
    const trial = await startHunt(tester, run);
    await hunt(trial, ALONE_STEPS, Infinity);
    if ((await isConvicted(tester, trial)) || !trial.isOn) return false;
    catches += trial.state.catches;
  }
  if (catches < 3) return false;
  if ((await missesOneSide(tester)) || (await missesNewcomer(tester))) return true;
  await stepUpToWombat(tester);
  await passCorner(tester);
  return true;
}

/** A wall keeps the wombat two squares away, so no reading allows a catch, not even one that hides it by a reset. */
async function reachesThroughWall(tester: DungeonTester): Promise<boolean> {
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
  return false;
}

/** In a corridor the wombat can only be met from one side, whatever it draws. */
async function missesOneSide(tester: DungeonTester): Promise<boolean> {
  for (const length of [7, 8, 6])
    for (const way of DIRECTIONS) {
      if (length !== 7 && !tester.hasTime) return false;
      const trial = await tester.start(dungeon(corridor(way, length)));
      await hunt(trial, ALONE_STEPS, 2);
      if (await isConvicted(tester, trial)) return true;
    }
  return false;
}

/** It leads from the E to the wombat. */
function corridor(way: Direction, length: number): Patch {
  const tiles = ['E', ...Array<string>(length - 3).fill(' '), 'W', ' '];
  if (way.row + way.col < 0) tiles.reverse();
  return way.row === 0 ? [4, 6, tiles.join('')] : [2, 8, ...tiles];
}

/** Short runs from each corner, so that the player comes from every side and meets one wombat at a time. */
function startHunt(tester: DungeonTester, run: number): Promise<DungeonTrial> {
  const start: Patch = [run % 2 === 0 ? 1 : 7, run % 4 < 2 ? 1 : 7, 'E'];
  return tester.start(dungeon(room(1, 1, 7, 9), start, [4, 4 + (run % 3), 'W']));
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
async function isConvicted(tester: DungeonTester, trial: DungeonTrial): Promise<boolean> {
  const charge = trial.findings.find(
    ({ rule, verdict }) => rule === 'wombat-catches' && verdict === 'fail',
  );
  if (!charge || charge.isLate || charge.breakdown) return charge !== undefined;
  for (let run = 0; run < 6; run++) {
    const other = await startHunt(tester, run);
    const before = await hunt(other, ALONE_STEPS, 1);
    other.findings = [];
    if (other.state.monsters.every((now) => isBy(before, now))) continue;
    trial.findings = trial.findings.filter((finding) => finding !== charge);
    return false;
  }
  return true;
}

/** The file's wombat is caged, so the one that is met is the one that appears later. */
async function missesNewcomer(tester: DungeonTester): Promise<boolean> {
  for (let run = 0; run < 8 && tester.hasTime; run++) {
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
    while (trial.keys.length < STEPS_PER_WOMBAT && (await trial.pace()));
    await hunt(trial, STEPS_PER_WOMBAT + ALONE_STEPS, 1);
    if (await isConvicted(tester, trial)) return true;
    if (trial.state.catches > 0) break;
  }
  return false;
}

/** The cage touches the corridor only at a corner. A wombat that never stays put gets there on every other step. */
async function passCorner(tester: DungeonTester): Promise<void> {
  for (const cage of [' W ', '  W']) {
    if (!tester.hasTime) return;
    const trial = await tester.start(dungeon([1, 1, 'E  '], [2, 4, cage]));
    while (trial.keys.length < 16 && trial.state.catches === 0 && (await trial.pace()));
    trial.findings = trial.findings.filter((finding) => finding.variant === 'corners');
  }
}

/** An early check shows only if the wombat then walks straight away. Where every run draws alike, one side makes it. */
async function stepUpToWombat(tester: DungeonTester): Promise<void> {
  for (const way of [...DIRECTIONS, ...DIRECTIONS]) {
    if (!tester.hasTime) return;
    const start: Patch = [5 - 2 * way.row, 6 - 2 * way.col, 'E'];
    const trial = await tester.start(dungeon(room(1, 1, 9, 11), start, [5, 6, 'W']));
    await trial.press(way.key);
    trial.findings = trial.findings.filter(({ verdict }) => verdict === 'variant');
  }
}

/** Towards the wombat, and away from one that should have caught the player, to see whether it does so late. */
function keyToHunt(trial: DungeonTrial): string {
  const { terrain, player, monsters, owed } = trial.state;
  const wombat = closestTo(player, monsters) ?? player;
  const open = openWays(terrain, player);
  const gap = (way: Direction): number => distance(neighbour(player, way), wombat);
  // Turned round at each step, so that ties do not always go the same way.
  const turned = trial.keys.length % 2 === 0 ? open : open.toReversed();
  return (
    turned
      .toSorted((a, b) => (owed ? gap(b) - gap(a) : gap(a) - gap(b)))
      .find((way) => gap(way) > 0)?.key ?? 'd'
  );
}
