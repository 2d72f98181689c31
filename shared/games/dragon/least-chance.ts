// A lower bound on the chance of winning. It is some twenty times quicker than the exact solver, because
// it tables the hero's and the dragon's moves apart, and does not ask the rules about every position.
import { areAdjacent, DIRECTIONS, indexOf, neighbour, tileAt } from '../../engine/grid.js';
import type { Square } from '../../engine/grid.js';
import { distancesInMaze, EXIT, isWall } from './format.js';
import type { MazeState } from './state.js';

/** Most drawn mazes need under twenty. Those that need more call for long waits, and may need thousands. */
const MOST_SWEEPS = 40;
/** Covers the rounding by which the exact solver might come out just under this bound. */
const MARGIN = 1e-5;

/** One half of a game: before the rescue, or after it. Squares go by their numbers. */
interface Half {
  /** The hero's squares, the nearest to the goal first, so that one sweep carries news along a whole route. */
  readonly order: readonly number[];
  /** For each square, where the dragon's four draws take it, the hero aside. */
  readonly draws: Int32Array;
  /** At `hero * count + dragon`: the chance once the hero has moved, and the dragon is about to. */
  readonly chances: Float64Array;
}

/** `squares` are all the open ones. It stops once the bound has reached `enough`. */
export function leastChance(state: MazeState, squares: readonly Square[], enough: number): number {
  const { terrain, princess, exits, diagonal } = state.maze;
  const count = squares.length;
  const numbers = new Map(squares.map((square, number) => [indexOf(terrain, square), number]));
  const numberOf = (square: Square): number =>
    isWall(tileAt(terrain, square)) ? -1 : (numbers.get(indexOf(terrain, square)) ?? -1);
  const around = squares.map((square) => DIRECTIONS.map((way) => numberOf(neighbour(square, way))));
  const isExit = squares.map((square) => tileAt(terrain, square) === EXIT);
  const catches = new Uint8Array(count * count);
  squares.forEach((hero, at) =>
    squares.forEach((dragon, other) => {
      catches[at * count + other] = Number(areAdjacent(hero, dragon, diagonal));
    }),
  );

  const newHalf = (goals: readonly Square[], barred: number): Half => {
    const distances = distancesInMaze(terrain, goals);
    const distanceOf = squares.map((square) => distances[indexOf(terrain, square)] ?? 0);
    const draws = around.flatMap((targets, from) =>
      targets.map((to) => (to < 0 || isExit[to] || to === barred ? from : to)),
    );
    return {
      order: [...squares.keys()].sort((a, b) => (distanceOf[a] ?? 0) - (distanceOf[b] ?? 0)),
      draws: Int32Array.from(draws),
      chances: new Float64Array(count * count),
    };
  };
  const cell = numberOf(princess);
  const [before, after] = [newHalf([princess], cell), newHalf(exits, -1)];
  const rowOf = ({ chances }: Half, hero: number): Float64Array =>
    chances.subarray(hero * count, (hero + 1) * count);

  /** The best chance with the hero to move, for each square of the dragon. */
  const best = new Float64Array(count);
  const chooseFrom = (half: Half, hero: number): void => {
    best.set(rowOf(half, hero));
    for (const target of around[hero] ?? []) {
      if (target < 0) continue;
      const row = rowOf(target === cell ? after : half, target);
      for (let dragon = 0; dragon < count; dragon++)
        if (dragon !== target) best[dragon] = Math.max(best[dragon] ?? 0, row[dragon] ?? 0);
    }
  };
  const sweep = (half: Half): void => {
    for (const hero of half.order) {
      const row = rowOf(half, hero);
      if (half === after && isExit[hero]) row.fill(1);
      else {
        chooseFrom(half, hero);
        drawFrom(row, hero, half.draws, best, catches.subarray(hero * count));
      }
    }
  };

  let bound = 0;
  for (let sweeps = 0; sweeps < MOST_SWEEPS && bound < enough; sweeps++) {
    sweep(after);
    sweep(before);
    chooseFrom(state.rescued ? after : before, numberOf(state.hero));
    bound = (best[numberOf(state.dragon)] ?? 0) - MARGIN;
  }
  return bound;
}

/** Fills one hero square's `row` with the mean over the dragon's draws. */
function drawFrom(
  row: Float64Array,
  hero: number,
  draws: Int32Array,
  best: Float64Array,
  catches: Uint8Array,
): void {
  for (let dragon = 0; dragon < row.length; dragon++) {
    let sum = 0;
    for (let draw = 4 * dragon; draw < 4 * dragon + 4; draw++) {
      const target = draws[draw] ?? 0;
      const landing = target === hero ? dragon : target;
      if (!catches[landing]) sum += best[landing] ?? 0;
    }
    row[dragon] = sum / 4;
  }
}
