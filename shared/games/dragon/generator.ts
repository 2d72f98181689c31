import { required } from '../../basics/result.js';
import type { Difficulty, LevelGenerator, LevelSpec, Size } from '../../engine/generator.js';
import { indexOf, type Square } from '../../engine/grid.js';
import { pick, shuffled, type Dice } from '../../engine/random.js';
import { Canvas, cellsAround, spanningTree } from '../../levels/canvas.js';
import { distancesInMaze, DRAGON, EXIT, HERO, isWall, PRINCESS } from './format.js';
import { MOST_OPEN_SQUARES } from './odds.js';

/** The share of dead ends that are opened into loops. Loops are how a hero gets past the dragon. */
const DEAD_ENDS_OPENED: Record<Difficulty, number> = { easy: 1, normal: 0.6, hard: 0.25 };

export const mazeGenerator: LevelGenerator = {
  usual: { rows: 11, cols: 21, floors: 1 },
  smallest: { rows: 7, cols: 7 },
  draw: (spec, dice) => [drawMaze(spec, dice)],
};

/** Cells lie on the odd rows and columns, with walls or gaps between them. */
const squareOf = ({ row, col }: Square): Square => ({ row: 2 * row + 1, col: 2 * col + 1 });
const between = (a: Square, b: Square): Square => ({
  row: a.row + b.row + 1,
  col: a.col + b.col + 1,
});

function drawMaze(spec: LevelSpec, dice: Dice): string[] {
  const grid = { rows: Math.floor((spec.rows - 1) / 2), cols: Math.floor((spec.cols - 1) / 2) };
  const canvas = new Canvas({ rows: 2 * grid.rows + 1, cols: 2 * grid.cols + 1 }, (row, col) =>
    '+-| '.charAt(2 * (row % 2) + (col % 2)),
  );
  const cells = spanningTree(grid, { row: 0, col: 0 }, dice);
  for (const cell of cells) if (cell.parent) canvas.put(between(cell, cell.parent), ' ');
  // Nobody can check the odds of a maze that is too large to solve, so it gets no dead end to be cornered in.
  const mayBeUnsolvable = 2.5 * cells.length + spec.rows + spec.cols > MOST_OPEN_SQUARES;
  addLoops(canvas, cells, grid, mayBeUnsolvable ? 1 : DEAD_ENDS_OPENED[spec.difficulty], dice);
  placeActors(canvas, cells.map(squareOf), spec.difficulty, dice);
  canvas.put({ row: 2 * (1 + dice.below(grid.rows - 1)) + 1, col: 2 * grid.cols }, EXIT);
  return stretch(canvas.rows, spec);
}

function addLoops(
  canvas: Canvas,
  cells: readonly Square[],
  grid: Size,
  share: number,
  dice: Dice,
): void {
  const gapsOf = (cell: Square): Square[] =>
    cellsAround(cell, grid).map((other) => between(cell, other));
  const wallsOf = (cell: Square): Square[] => gapsOf(cell).filter((gap) => isWall(canvas.at(gap)));
  const isDeadEnd = (cell: Square): boolean => gapsOf(cell).length - wallsOf(cell).length === 1;
  const deadEnds = shuffled(dice, cells.filter(isDeadEnd));
  for (const cell of deadEnds.slice(0, Math.ceil(deadEnds.length * share))) {
    if (isDeadEnd(cell)) canvas.put(pick(dice, wallsOf(cell)), ' ');
  }
}

/** The princess is far from the hero. The harder the maze, the nearer to her the dragon starts. */
function placeActors(
  canvas: Canvas,
  squares: readonly Square[],
  difficulty: Difficulty,
  dice: Dice,
): void {
  const { rows } = canvas;
  const byDistanceFrom = (origin: Square, candidates: readonly Square[]): Square[] => {
    const distances = distancesInMaze(rows, [origin]);
    const distance = (square: Square): number => distances[indexOf(rows, square)] ?? 0;
    return candidates.toSorted((a, b) => distance(a) - distance(b));
  };
  const hero = required(squares[0], 'a first cell');
  const far = byDistanceFrom(hero, squares).slice(Math.ceil(squares.length / 3));
  const princess = pick(dice, far.slice(Math.floor(far.length / 2)));
  const lairs = byDistanceFrom(princess, far).slice(1);
  const third = Math.ceil(lairs.length / 3);
  const choices = { easy: lairs.slice(-third), normal: lairs, hard: lairs.slice(0, third) };
  canvas.put(hero, HERO);
  canvas.put(princess, PRINCESS);
  canvas.put(pick(dice, choices[difficulty]), DRAGON);
}

/** An even size is reached by drawing the first row or column of cells twice. */
function stretch(rows: readonly string[], size: Size): string[] {
  const twin = (text: string): string => text.replace(/[a-z]/gi, ' ');
  const wide = rows.map((row) =>
    row.length < size.cols ? row.slice(0, 2) + twin(row.charAt(1)) + row.slice(2) : row,
  );
  return wide.length < size.rows ? wide.toSpliced(2, 0, twin(wide[1] ?? '')) : wide;
}
