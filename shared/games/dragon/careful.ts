import { cheapest, threatTo } from '../../bots/tactics.js';
import {
  DIRECTIONS,
  indexOf,
  neighbour,
  sameSquare,
  tileAt,
  withTiles,
  type Square,
} from '../../engine/grid.js';
import { QUIT_COMMAND } from '../../engine/guide.js';
import { isOn } from '../../engine/options.js';
import { UNREACHABLE } from '../../engine/paths.js';
import type { Strategy } from '../../engine/ruleset.js';
import { DIAGONAL } from '../diagonal.js';
import { distancesInMaze, EXIT, isWall, WALLS } from './format.js';
import { WAIT_KEY } from './rules.js';

/** A way of escape this long is as good as an endless one. */
const SAFE_RETREAT = 6;

/** Heads for the goal, never risks being caught while it need not, and does not back into dead ends. */
export const carefulHero: Strategy = ({ rows: terrain }, options) => {
  const diagonal = isOn(options, DIAGONAL);
  const routes = new Map<number, Int32Array>();

  return ({ player, monsters: [dragon = player], goals, inventory: { princess = 0 }, legal }) => {
    const toGoal = routes.get(princess) ?? distancesInMaze(terrain, goals);
    routes.set(princess, toGoal);
    const distance = (square: Square): number => toGoal[indexOf(terrain, square)] ?? 0;
    if (distance(player) === UNREACHABLE) return QUIT_COMMAND.key;

    const cost = ({ to }: { to: Square }): number => {
      if (princess > 0 && distance(to) === 0) return -Infinity;
      const canEnter = (square: Square): boolean =>
        !isWall(tileAt(terrain, square)) &&
        tileAt(terrain, square) !== EXIT &&
        !sameSquare(square, to);
      const isClose = Math.abs(dragon.row - to.row) + Math.abs(dragon.col - to.col) <= 4;
      const cornered = isClose ? SAFE_RETREAT - Math.min(SAFE_RETREAT, retreatFrom(to)) : 0;
      return (
        1000 * threatTo(to, dragon, canEnter, diagonal) +
        distance(to) +
        (distance(to) > 0 && distance(to) >= distance(player) ? cornered / 2 : 0)
      );
    };
    const retreatFrom = (square: Square): number =>
      distancesInMaze(withTiles(terrain, [dragon], WALLS.charAt(0)), [square]).reduce(
        (far, steps) => Math.max(far, steps),
      );

    const moves = [
      ...DIRECTIONS.map((direction) => ({ key: direction.key, to: neighbour(player, direction) })),
      { key: WAIT_KEY, to: player },
    ];
    return (
      cheapest(
        moves.filter(({ key }) => legal.includes(key)),
        cost,
      )?.key ?? WAIT_KEY
    );
  };
};
