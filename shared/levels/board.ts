import type { Rows } from '../engine/grid.js';
import { LEVEL_LIMITS, type Finding, type LevelFormat } from '../engine/level.js';
import { canonicalTile, describeCharacter, suggestTile } from './characters.js';
import { filledLines } from './decode.js';
import { layOut, type Row } from './layout.js';
import { splitPreamble, type Header } from './preamble.js';
import type { Line, Problem, Problems } from './problem.js';
import { checkHeader, refuseLostRows, warnOfOddShape } from './shape.js';

export interface ReadBoard {
  readonly file: string;
  readonly rows: Rows;
  /** The rows before their letters were put into the right case, and short ones padded. */
  readonly written?: readonly Row[];
  readonly header?: Header | undefined;
  /** Traces a finding about the cleaned board back to its line and column. */
  readonly locate: (finding: Finding) => Problem;
}

/** From one file's text to clean rows. Undefined when the rows cannot be made out at all. */
export function readBoard(
  text: string,
  format: LevelFormat,
  problems: Problems,
): ReadBoard | undefined {
  const { header, board } = splitPreamble(filledLines(text), format, problems);
  if (board.length === 0) {
    if (header)
      problems.error(
        'cut-off',
        'There is a header and no board: the file looks cut off.',
        'Add the rows.',
        header.line,
      );
    else problems.error('empty', 'The file is empty.', 'Draw a board in it, and save it.');
    return undefined;
  }
  if (refuseLostRows(board, header, format, problems) || refuseTooLarge(board, problems))
    return undefined;

  const lines = withEmptyLines(board);
  const laidOut = layOut(lines, header?.cols, problems);
  const tooWide = laidOut.find((row) => row.cells.length > LEVEL_LIMITS.cols);
  if (tooWide) {
    refuseSize('columns', problems, tooWide.line, tooWide.columns[LEVEL_LIMITS.cols]);
    return undefined;
  }

  const width = Math.max(...laidOut.map((row) => row.cells.length));
  const rows = laidOut.map((row) => readTiles(row, format, problems).padEnd(width));
  if (!problems.errors.some(({ code }) => code === 'bad-header'))
    checkHeader(rows, lines, header, format, problems);
  warnOfOddShape(rows, lines, header, format, problems);
  return {
    file: problems.file,
    rows,
    written: laidOut,
    header,
    locate: (finding) => {
      const row = laidOut[finding.square?.row ?? 0];
      return problems.place(finding, row?.line, row?.columns[finding.square?.col ?? 0]);
    },
  };
}

/** Runs before any work square by square. */
function refuseTooLarge(lines: readonly Line[], problems: Problems): boolean {
  const top = lines[0]?.number ?? 1;
  const tooLow = lines.find((line) => line.number - top >= LEVEL_LIMITS.rows);
  if (tooLow) {
    refuseSize('rows', problems, tooLow);
    return true;
  }
  const tooWide = lines.find(
    (line) => Array.from(line.text.trimStart()).length > LEVEL_LIMITS.cols,
  );
  if (tooWide)
    refuseSize('columns', problems, tooWide, tooWide.text.search(/\S/) + LEVEL_LIMITS.cols + 1);
  return tooWide !== undefined;
}

function refuseSize(
  side: 'rows' | 'columns',
  problems: Problems,
  line: Line,
  column?: number,
): void {
  const most = side === 'rows' ? LEVEL_LIMITS.rows : LEVEL_LIMITS.cols;
  const message = `The board has more than ${most} ${side}, the limit.`;
  problems.error('too-large', message, 'Make it smaller.', line, column);
}

function withEmptyLines(lines: readonly Line[]): Line[] {
  const all: Line[] = [];
  for (const line of lines) {
    for (let number = (all.at(-1)?.number ?? line.number) + 1; number < line.number; number++) {
      all.push({ number, text: '' });
    }
    all.push(line);
  }
  return all;
}

function readTiles({ line, cells, columns }: Row, format: LevelFormat, problems: Problems): string {
  const tiles = cells.map((character, col) => {
    const tile = canonicalTile(character, format);
    if (tile === undefined) {
      // A run of one wrong character is one mistake.
      if (cells[col - 1] !== character) {
        const message = `${describeCharacter(character)} is not a tile of this game.`;
        problems.error(
          'bad-character',
          message,
          suggestTile(character, format),
          line,
          columns[col],
        );
      }
      return format.walls.charAt(0);
    }
    const alias = format.aliases[tile];
    if (alias) problems.warn('alias', alias.message, `Write "${alias.tile}".`, line, columns[col]);
    return alias?.tile ?? tile;
  });
  return tiles.join('');
}
