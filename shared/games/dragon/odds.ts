import { oncePer } from '../../basics/once.js';
import { DIRECTIONS, indexOf, squareAt, type Square } from '../../engine/grid.js';
import type { Choice, OddsModel } from '../../engine/odds.js';
import { UNREACHABLE } from '../../engine/paths.js';
import { LOSS, WIN, type DecisionProcess } from '../../odds/process.js';
import { solveProcess } from '../../odds/solve.js';
import { distancesInMaze } from './format.js';
import { leastChance } from './least-chance.js';
import { stepMaze, WAIT_KEY } from './rules.js';
import { canStand, type Maze, type MazeState } from './state.js';

/** There are twice this squared positions, and the work grows faster still. */
export const MOST_OPEN_SQUARES = 300;

const KEYS = [...DIRECTIONS.map(({ key }) => key), WAIT_KEY];
/** Dice that each show one of the dragon's four draws. */
const DRAWS = DIRECTIONS.map((_, draw) => ({ below: () => draw }));

/** The squares that the hero or the dragon can ever stand on, and their numbers by square index. */
interface OpenSquares {
  readonly squares: readonly Square[];
  readonly numbers: ReadonlyMap<number, number>;
}

const openSquaresOf = oncePer((maze: Maze): OpenSquares => {
  const distances = distancesInMaze(maze.terrain, [maze.start, maze.lair]);
  const indexes: number[] = [];
  // One past the limit is enough to know that the maze is too large.
  distances.forEach(
    (distance, index) =>
      distance !== UNREACHABLE && indexes.length <= MOST_OPEN_SQUARES && indexes.push(index),
  );
  return {
    squares: indexes.map((index) => squareAt(maze.terrain, index)),
    numbers: new Map(indexes.map((index, number) => [index, number])),
  };
});

function numberOf(
  { maze, hero, dragon, rescued }: MazeState,
  { squares, numbers }: OpenSquares,
): number {
  const [heroAt = 0, dragonAt = 0] = [
    numbers.get(indexOf(maze.terrain, hero)),
    numbers.get(indexOf(maze.terrain, dragon)),
  ];
  return ((rescued ? squares.length : 0) + heroAt) * squares.length + dragonAt;
}

/** Asks the rules themselves where a key leads under each draw. Adds nothing if they refuse it. */
function addOutcomes(outcomes: number[], state: MazeState, key: string, open: OpenSquares): void {
  for (const dice of DRAWS) {
    const stepped = stepMaze(state, key, dice);
    if (!stepped.ok) return;
    const { status, state: next } = stepped.value;
    outcomes.push(status === 'playing' ? numberOf(next, open) : status === 'won' ? WIN : LOSS);
  }
}

/** Covers every legal position, not only those reached from the start, so practice games have odds too. */
function processOf(maze: Maze): DecisionProcess {
  const open = openSquaresOf(maze);
  const outcomes: number[] = [];
  const firstChoice = [0];
  for (const rescued of [false, true]) {
    for (const hero of open.squares) {
      for (const dragon of open.squares) {
        const state = { maze, hero, dragon, rescued };
        if (canStand(state)) for (const key of KEYS) addOutcomes(outcomes, state, key, open);
        firstChoice.push(outcomes.length / DRAWS.length);
      }
    }
  }
  return {
    states: firstChoice.length - 1,
    outcomesPerChoice: DRAWS.length,
    firstChoice: Int32Array.from(firstChoice),
    outcomes: Int32Array.from(outcomes),
  };
}

export const mazeOdds: OddsModel<MazeState> = {
  limit: `Odds are worked out for mazes of up to ${MOST_OPEN_SQUARES} open squares.`,
  canSolve: ({ maze }) => openSquaresOf(maze).squares.length <= MOST_OPEN_SQUARES,
  positions: ({ maze }) => 2 * openSquaresOf(maze).squares.length ** 2,
  proves: (state, enough) =>
    leastChance(state, openSquaresOf(state.maze).squares, enough) >= enough,
  solve: (state, enough) =>
    solveProcess(
      processOf(state.maze),
      enough === undefined ? undefined : (table) => mazeOdds.chance(table, state) >= enough,
    ),
  chance: (table, state) => table[numberOf(state, openSquaresOf(state.maze))] ?? 0,

  choices(table, state) {
    const choices = KEYS.flatMap((key): Choice[] => {
      const outcomes: number[] = [];
      addOutcomes(outcomes, state, key, openSquaresOf(state.maze));
      const sum = outcomes.reduce(
        (total, outcome) => total + (outcome === WIN ? 1 : (table[outcome] ?? 0)),
        0,
      );
      return outcomes.length === 0 ? [] : [{ key, chance: sum / outcomes.length }];
    });
    return choices.sort((a, b) => b.chance - a.chance);
  },
};
