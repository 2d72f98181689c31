import { AssertionError } from 'node:assert';
import { drawnRows } from '@mazecast/shared/levels/drawn';

/** Both boards side by side with the differing squares marked, or undefined if they are the same. */
export function diffBoards(
  actualRows: readonly string[],
  drawing: string | readonly string[],
): string | undefined {
  const [actual, expected] = [drawnRows(actualRows), drawnRows(drawing)];
  const width = Math.max(...[...actual, ...expected].map((row) => row.length));
  const line = (...cells: string[]): string =>
    `  ${cells.map((cell) => cell.padEnd(Math.max(width, 8))).join('   ')}`.trimEnd();
  const places: string[] = [];
  const lines = Array.from({ length: Math.max(actual.length, expected.length) }, (_, row) => {
    const [want, got] = [expected[row] ?? '', actual[row] ?? ''];
    const marks = Array.from({ length: width }, (_, col) => {
      if ((want[col] ?? ' ') === (got[col] ?? ' ')) return '.';
      places.push(`(${row}, ${col})`);
      return '^';
    });
    return line(want, got, marks.join(''));
  });
  if (places.length === 0) return undefined;
  const where =
    places.slice(0, 6).join(', ') + (places.length > 6 ? ` and ${places.length - 6} more` : '');
  return [
    `The boards differ at ${where}:`,
    '',
    line('expected', 'actual', 'differences'),
    ...lines,
  ].join('\n');
}

type Shown =
  { readonly rows: readonly string[] } | { readonly code: string; readonly message: string };

/** Throws unless the board looks like the drawing. Indentation and blanks at line ends do not count. */
export function assertBoard(board: Shown, drawing: string | readonly string[]): void {
  if (typeof drawing !== 'string' && !Array.isArray(drawing))
    throw new TypeError(
      'assertBoard takes a board, and then a drawing as text or as a list of rows.',
    );
  const message =
    'rows' in board
      ? diffBoards(board.rows, drawing)
      : `Expected a board, but got ${describe(board)}`;
  if (message === undefined) return;
  // Without these two, Jest says that it expected undefined and received undefined.
  const actual = 'rows' in board ? drawnRows(board.rows).join('\n') : describe(board);
  const expected = drawnRows(drawing).join('\n');
  throw new AssertionError({ message, actual, expected, stackStartFn: assertBoard });
}

function describe(value: { readonly code?: string; readonly message?: string }): string {
  if (value instanceof Promise) return 'a promise. Is an "await" missing?';
  return value.code === undefined
    ? "something else. A game's board is game.board."
    : `the error ${value.code}: ${value.message ?? ''}`;
}
