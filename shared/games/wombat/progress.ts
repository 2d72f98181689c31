import { oncePer } from '../../basics/once.js';
import { findTiles, indexOf, widthOf, type Rows, type Square } from '../../engine/grid.js';
import { distancesFrom } from '../../engine/paths.js';
import { Budget } from '../../engine/search.js';
import { prepareFloor, type Floor } from './floor.js';
import { TILE } from './format.js';
import { mapAreas } from './search/areas.js';
import { bestPassage } from './search/doors.js';
import { fewestMoves } from './search/moves.js';
import type { DungeonState } from './state.js';

/** A wall asks after every move, so each search gets only a few milliseconds. */
const STEPS = 60_000;
/** The floors above are searched for the keys that they need only up to this size, in all. */
const MOST_SQUARES_AHEAD = 5000;

/** The shortest way through one floor, from its start. */
interface Route {
  readonly moves: number;
  /** The keys that the floors above need. */
  readonly carry: number;
  /** Whether it cannot be walked without a teleport. */
  readonly teleports: boolean;
}

const routesOn = oncePer<Floor, Map<number, Route | undefined>>(() => new Map());
const surveyOf = oncePer(({ terrain, goals }: Floor) =>
  distancesFrom(terrain, goals, (tile) => tile !== TILE.wall),
);
const shareIn = oncePer((state: DungeonState) => shareOfRoute(state) ?? shareWithDoorsOpen(state));

/** Floors climbed, and then how much of this floor's shortest route, keys and doors included, is behind the player. */
export function dungeonProgress(state: DungeonState): number {
  return (state.floorNumber - 1 + shareIn(state)) / state.dungeon.floors.length;
}

/** Standing on the ladder is one move short of the next floor. */
function shareOf(whole: number, left: number): number {
  return whole <= 0 || left < 0 ? 0 : Math.max(0, (whole - left) / (whole + 1));
}

/** Undefined where the search is too long. A player who has no way left is back at nothing. */
function shareOfRoute(state: DungeonState): number | undefined {
  const route = routeOf(state);
  if (!route) return undefined;
  const here = { ...state.floor, terrain: state.terrain, start: state.player };
  let left = movesToGoal(here, state.keys, route);
  if (left === Infinity && !route.teleports)
    left = movesToGoal(here, state.keys, { ...route, teleports: true });
  return left === undefined ? undefined : shareOf(route.moves, left);
}

function routeOf({ floor, floorNumber, dungeon: { floors } }: DungeonState): Route | undefined {
  const byFloorCount = routesOn(floor);
  if (!byFloorCount.has(floors.length))
    byFloorCount.set(floors.length, findRoute(floor, floors.slice(floorNumber)));
  return byFloorCount.get(floors.length);
}

/** Undefined also where no key matters, since plain distances then say the same for less. */
function findRoute(floor: Floor, above: readonly Rows[]): Route | undefined {
  const carry = keysNeededFor(above, floor.keyLimit);
  const matters = (row: string): boolean => row.includes(TILE.door) || row.includes(TILE.teleport);
  if (carry === 0 && !floor.terrain.some(matters)) return undefined;
  const doors = findTiles(floor.terrain, TILE.door).length;
  for (const teleports of [false, true]) {
    for (let keys = 0; keys <= Math.min(floor.keyLimit, carry + doors); keys++) {
      const moves = movesToGoal(floor, keys, { carry, teleports });
      if (moves === undefined) return undefined;
      if (moves < Infinity) return { moves, carry, teleports };
    }
  }
  return undefined;
}

function movesToGoal(floor: Floor, keys: number, terms: Omit<Route, 'moves'>): number | undefined {
  const arrivals = fewestMoves(floor, new Map([[keys, 0]]), terms, new Budget(STEPS));
  const enough = [...(arrivals ?? [])].filter(([held]) => held >= terms.carry);
  return arrivals && Math.min(...enough.map(([, moves]) => moves));
}

/** The fewest keys that a player must bring to the first of these floors, to get through all of them. */
function keysNeededFor(floors: readonly Rows[], keyLimit: number): number {
  if (floors.reduce((sum, rows) => sum + rows.length * widthOf(rows), 0) > MOST_SQUARES_AHEAD)
    return 0;
  const budget = new Budget(STEPS);
  return floors.reduceRight((wanted, rows, index) => {
    const map = mapAreas(prepareFloor(rows, index === floors.length - 1, keyLimit), true);
    for (let keys = 0; keys <= keyLimit; keys++)
      if (bestPassage(map, keys, wanted, budget).keys >= wanted) return keys;
    return 0;
  }, 0);
}

function shareWithDoorsOpen({ floor, player }: DungeonState): number {
  const left = (square: Square): number => surveyOf(floor)[indexOf(floor.terrain, square)] ?? 0;
  return shareOf(left(floor.start), left(player));
}
