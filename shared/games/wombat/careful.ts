import { cheapest } from '../../bots/tactics.js';
import {
  DIRECTIONS,
  findTiles,
  indexOf,
  neighbours,
  sameSquare,
  tileAt,
  withTiles,
  type Rows,
  type Square,
} from '../../engine/grid.js';
import { QUIT_COMMAND } from '../../engine/guide.js';
import { distancesFrom, nearest, UNREACHABLE } from '../../engine/paths.js';
import type { Strategy } from '../../engine/ruleset.js';
import type { GameView } from '../../engine/scene.js';
import { Budget } from '../../engine/search.js';
import { prepareFloor } from './floor.js';
import { forecastDanger } from './forecast.js';
import { TILE } from './format.js';
import { dungeonOptionsIn } from './options.js';
import { CLIMB_KEY } from './rules.js';
import { mapAreas } from './search/areas.js';
import { bestPassage, NO_WAY } from './search/doors.js';

const STEPS_PER_DOOR = 100_000;
const STEPS_AHEAD = 4;
/** Later dangers count for less, since they can still be dodged. At full weight the bot waits for ever. */
const DANGER_DECAY = 0.3;
/** Wombats multiply, so time that is lost costs more than the steps alone. */
const CATCH_PENALTY = 5;
const MOVES = [...DIRECTIONS, { key: CLIMB_KEY, row: 0, col: 0 }];

const isOpen = (tile: string): boolean =>
  tile !== TILE.wall && tile !== TILE.door && tile !== TILE.teleport;

interface Plan {
  readonly terrain: Rows;
  readonly start: Square;
  readonly toTarget: Int32Array;
  readonly fromStart: Int32Array;
}

/** Collects keys, opens only doors that leave a way on, and weighs each wombat against the walk back. */
export const carefulExplorer: Strategy = (_first, options) => {
  const { diagonal, keyLimit } = dungeonOptionsIn(options);
  let floor = 0;
  let plan: Plan | undefined;

  return (view) => {
    const { player } = view;
    if (view.floor !== floor) [floor, plan] = [view.floor, undefined];
    const start = plan?.start ?? findTiles(view.rows, TILE.start)[0] ?? player;
    const terrain = remembered(plan?.terrain ?? [], view, start);
    if (plan?.terrain !== terrain || plan.toTarget[indexOf(terrain, player)] === UNREACHABLE) {
      const targets = chooseTargets(terrain, view, keyLimit);
      if (targets.length === 0) return QUIT_COMMAND.key;
      plan = {
        terrain,
        start,
        toTarget: distancesFrom(terrain, targets, isOpen),
        fromStart: distancesFrom(terrain, [start], isOpen),
      };
    }
    return plan.toTarget[indexOf(terrain, player)] === 0
      ? CLIMB_KEY
      : safestStep(plan, view, diagonal);
  };
};

/** Looks a few steps ahead, for the move that leaves the fewest steps to go on average. */
function safestStep(
  { terrain, start, toTarget, fromStart }: Plan,
  { player, monsters }: GameView,
  diagonal: boolean,
): string {
  const near = monsters.filter(
    ({ row, col }) =>
      Math.abs(row - player.row) + Math.abs(col - player.col) <= 2 * STEPS_AHEAD + 2,
  );
  const danger = forecastDanger(terrain, near, diagonal, STEPS_AHEAD);
  const known = new Map<number, number>();

  const costOfEntering = (square: Square, step: number): number => {
    const index = indexOf(terrain, square);
    const left =
      tileAt(terrain, square) === undefined ? UNREACHABLE : (toTarget[index] ?? UNREACHABLE);
    if (left === UNREACHABLE) return Infinity;
    const name = index * STEPS_AHEAD + step;
    let cost = known.get(name);
    if (cost === undefined) {
      const isEnd = left === 0 || step === STEPS_AHEAD - 1;
      const onwards = isEnd
        ? left
        : Math.min(
            ...MOVES.map(({ row, col }) =>
              costOfEntering({ row: square.row + row, col: square.col + col }, step + 1),
            ),
          );
      const risk =
        sameSquare(square, start) || tileAt(terrain, square) === TILE.exit
          ? 0
          : (danger[step]?.get(index) ?? 0) * DANGER_DECAY ** step;
      const afterCatch = left + Math.max(0, fromStart[index] ?? 0) + CATCH_PENALTY;
      known.set(name, (cost = 1 + (1 - risk) * onwards + risk * afterCatch));
    }
    return cost;
  };
  return (
    cheapest(MOVES, ({ row, col }) =>
      costOfEntering({ row: player.row + row, col: player.col + col }, 0),
    )?.key ?? CLIMB_KEY
  );
}

/** The floor without its actors. What a wombat now hides is taken from memory. Unchanged, it is the same object. */
function remembered(
  known: Rows,
  { rows, player, monsters, goals, floor, floors, events }: GameView,
  start: Square,
): Rows {
  let terrain = withTiles(
    rows,
    [player],
    events.some(({ type }) => type === 'key-left') ? TILE.key : TILE.floor,
  );
  for (const wombat of monsters)
    terrain = withTiles(terrain, [wombat], tileAt(known, wombat) ?? TILE.floor);
  terrain = withTiles(
    withTiles(terrain, [start], TILE.start),
    goals,
    floor === floors ? TILE.exit : TILE.ladder,
  );
  return terrain.every((row, index) => row === known[index]) ? known : terrain;
}

function chooseTargets(
  terrain: Rows,
  { player, goals, floor, floors, inventory: { keys = 0 } }: GameView,
  keyLimit: number,
): Square[] {
  const walk = distancesFrom(terrain, [player], isOpen);
  const within = (squares: readonly Square[]): Square[] =>
    squares.filter((square) => nearest(terrain, walk, [square]) !== null);
  const sides = (square: Square): Square[] =>
    neighbours(square).filter((side) => tileAt(terrain, side) !== undefined);
  const beside = (tile: string): Square[] =>
    findTiles(terrain, tile).filter((square) => within(sides(square)).length > 0);
  const isLast = floor === floors;

  const [ways, lying] = [
    within(goals),
    keys < keyLimit
      ? within(findTiles(terrain, TILE.key)).filter((key) => !sameSquare(key, player))
      : [],
  ];
  if (ways.length > 0 && (isLast || lying.length === 0)) return ways;
  if (lying.length > 0) return lying;

  const doors = (keys > 0 ? beside(TILE.door) : []).map((door) => {
    const map = mapAreas(
      { ...prepareFloor(withTiles(terrain, [door], TILE.floor), isLast, keyLimit), start: player },
      false,
    );
    return { door, map, passage: bestPassage(map, keys - 1, 0, new Budget(STEPS_PER_DOOR)) };
  });
  const hopeful = doors.filter(({ passage }) => passage.keys !== NO_WAY || !passage.isSure);
  const best = cheapest(hopeful, ({ map }) => map.start.doorsAhead);
  if (best) return [best.door];
  const teleports = beside(TILE.teleport);
  return teleports.length > 0 ? teleports : doors.map(({ door }) => door);
}
