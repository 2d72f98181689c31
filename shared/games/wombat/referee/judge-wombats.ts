import {
  DIRECTIONS,
  findTiles,
  formatSquare,
  neighbour,
  sameSquare,
  tileAt,
  type Rows,
  type Square,
} from '../../../engine/grid.js';
import {
  closestTo,
  distance,
  fault,
  isBy,
  openWays,
  span,
  type Ruling,
} from '../../../referee/judge.js';
import { TILE } from '../format.js';
import {
  misdrawnWombats,
  mostWombats,
  type Command,
  type Draft,
  type DungeonBelief,
} from './belief.js';
import { variant } from './variants.js';

/** A newcomer may be covered by another wombat for some steps. So many make that a one in a million chance. */
const GRACE_STEPS = 12;
/** By then a wombat has left its first square, and no schedule has brought another. */
const EARLY_STEPS = 9;
/** With more wombats, or fewer squares for each, some may be covered all the time. */
const MOST_COUNTED = 6;
const SQUARES_EACH = 8;

/** Judges where a board has the wombats, and writes them into `next`. After a catch, they may be anywhere. */
export function judgeWombats(
  before: DungeonBelief,
  next: Draft,
  rows: Rows,
  command: Command,
  isCaught: boolean,
): Ruling[] {
  const wombats = findTiles(rows, TILE.wombat);
  const own = findTiles(before.floors[before.floor] ?? [], TILE.wombat).length;
  const mostDue = mostWombats(next);
  next.monsters = wombats;
  if (isCaught || !before.isSure) {
    next.wombats = next.wombatsAtZero = wombats.length;
    next.steps = { ...next.steps, least: 0 };
    return [];
  }

  const reach = before.unseenSteps + Number(command.isKnown);
  const strays = wombats.filter((wombat) => !isBy(before.monsters, wombat, distance, reach));
  const covered = before.wombats - before.monsters.length;
  const arrivals = Math.max(strays.length - covered, wombats.length - before.wombats, 0);
  const isDue = before.wombats + arrivals <= mostDue;
  next.wombats = Math.max(wombats.length, isDue ? before.wombats + arrivals : before.wombats);

  const rulings: Ruling[] = [];
  const [stray] = strays;
  const lair = findTiles(before.floors[before.floor] ?? [], TILE.wombat).find((each) =>
    isBy(wombats, each, distance, 0),
  );
  if (
    lair &&
    wombats.length === own + 1 &&
    before.wombats === own &&
    !before.isArriving &&
    next.steps.most < Math.min(EARLY_STEPS, next.options.wombatEvery - 1)
  ) {
    const message = `The W from the file is still drawn at ${formatSquare(lair)}, after the wombat has left.`;
    rulings.push(fault('floor-shown', message, lair));
  } else if (wombats.length > Math.max(mostDue, before.wombats)) {
    const message = `There are ${wombats.length} wombats after ${next.steps.most} steps on floor ${before.floor + 1}, where there should be ${own + Math.floor(next.steps.most / next.options.wombatEvery)}.`;
    rulings.push(fault('wombat-appears', message, stray ?? wombats[0], misdrawnWombats(next)));
  } else if (stray && !isDue) rulings.push(whyFar(before, stray, command));
  rulings.push(
    ...wombats.flatMap((wombat) => whyThere(before, next, wombat)),
    ...whyGone(before, next, command),
  );

  const leastDue =
    next.wombatsAtZero + Math.floor((next.steps.least - GRACE_STEPS) / next.options.wombatEvery);
  if (
    next.wombats < leastDue &&
    next.wombats < MOST_COUNTED &&
    // In a cage, two wombats may share a square for a long time.
    wombats.every((wombat) => openWays(next.terrain, wombat).length > 2) &&
    findTiles(rows, TILE.floor).length > SQUARES_EACH * leastDue
  ) {
    rulings.push(
      fault(
        'wombat-appears',
        `After ${next.steps.least} steps there ${next.wombats === 1 ? 'is still only 1 wombat' : `are only ${next.wombats} wombats`}. There should be ${leastDue}.`,
        undefined,
        [...misdrawnWombats(next), 'wombat-walls'],
      ),
    );
    next.wombatsAtZero = next.wombats;
    next.steps = { ...next.steps, least: 0 };
  }
  return rulings;
}

function whyFar(before: DungeonBelief, wombat: Square, { isKnown, typed }: Command): Ruling {
  const old = closestTo(wombat, before.monsters) ?? wombat;
  const way = `from ${formatSquare(old)} to ${formatSquare(wombat)}`;
  if (typed === undefined)
    return fault(
      'floor-shown',
      `A wombat starts at ${formatSquare(wombat)}, where the file has none.`,
      wombat,
    );
  if (!isKnown)
    return fault('refused-key', `The unknown key "${typed}" let a wombat move ${way}.`, wombat);
  if (distance(old, wombat) <= 1 + before.unseenSteps + before.unseenRefusals)
    return fault(
      'refused-key',
      `A wombat went ${way} in one step, as if it had also moved on the unknown key before.`,
      wombat,
      ['wombat-steps'],
    );
  if (tilesAround(before, old).includes(TILE.teleport))
    return fault('wombat-walls', `A wombat was teleported ${way}.`, wombat, ['wombat-steps']);
  const how = span(old, wombat) === 1 ? 'diagonally' : `${distance(old, wombat)} squares`;
  return fault('wombat-steps', `A wombat moved ${how} in one step, ${way}.`, wombat);
}

function whyThere(before: DungeonBelief, { terrain }: Draft, wombat: Square): Ruling[] {
  const tile = tileAt(terrain, wombat);
  if (tile === TILE.start) return [variant('enters-start')];
  if (
    (tile !== TILE.wall && tile !== TILE.door) ||
    before.monsters.some((old) => sameSquare(old, wombat))
  )
    return [];
  const message = `A wombat is in the ${tile === TILE.wall ? 'wall' : 'door'} at ${formatSquare(wombat)}.`;
  return isBy(before.monsters, wombat)
    ? [fault('wombat-walls', message, wombat)]
    : [fault('wombat-appears', message, wombat, ['wombat-steps'])];
}

/** A wombat that has nothing near it to hide under must still be drawn. */
function whyGone(before: DungeonBelief, { monsters, player }: Draft, { typed }: Command): Ruling[] {
  if (monsters.length >= before.monsters.length || before.unseenSteps > 0) return [];
  const gone = before.monsters.find((old) => !isBy(monsters, old));
  if (!gone) return isBy(before.monsters, player) ? [] : [variant('shares-square')];
  const around = tilesAround(before, gone);
  const isSolid = (tile: string): boolean => tile === TILE.wall || tile === TILE.door;
  if (distance(gone, player) <= 1 || around.some((tile) => tile !== TILE.floor && !isSolid(tile)))
    return [];
  const at = formatSquare(gone);
  // One that moves too far may have landed on another.
  const jumping = typed === undefined ? [] : ['wombat-steps'];
  if (typed === undefined || !around.some(isSolid))
    return [fault('floor-shown', `The wombat at ${at} is not drawn.`, gone, jumping)];
  const message = `The wombat at ${at} vanished, as if into the wall or door next to it.`;
  return [fault('wombat-walls', message, gone, ['floor-shown', ...jumping])];
}

function tilesAround({ terrain }: DungeonBelief, square: Square): string[] {
  return DIRECTIONS.map((way) => tileAt(terrain, neighbour(square, way)) ?? TILE.wall);
}
