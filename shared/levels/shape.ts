import { counted } from '../basics/text.js';
import { widthOf, type Rows } from '../engine/grid.js';
import type { LevelFormat } from '../engine/level.js';
import { isSolidWall, wallShare } from './characters.js';
import type { Header } from './preamble.js';
import type { Line, Problems } from './problem.js';

const COPY_AGAIN = 'Copy it again from the original file or the raw text of the page.';

/** Reports, and returns true, where pasting has destroyed the rows. */
export function refuseLostRows(
  lines: readonly Line[],
  header: Header | undefined,
  format: LevelFormat,
  problems: Problems,
): boolean {
  const [first, second] = lines;
  if (!first || header?.rows === 1) return false;
  if (!second) {
    const longWalls = Array.from(first.text, (character) =>
      format.walls.includes(character) ? '#' : ' ',
    )
      .join('')
      .match(/#{4,}/g);
    if ((longWalls?.length ?? 0) < 2) return false;
    problems.error(
      'one-line',
      'The whole board is on one line: its line breaks and spacing are lost.',
      COPY_AGAIN,
      first,
    );
    return true;
  }
  const afterGap = lines.findLastIndex(
    (line, index) => line.number > (lines[index - 1]?.number ?? Infinity) + 1,
  );
  const tail = afterGap < 0 ? [] : lines.slice(afterGap);
  const isBeyondHeader = (tail[0]?.number ?? 0) - first.number >= (header?.rows ?? 0);
  if (
    tail[0] &&
    isBeyondHeader &&
    tail.every(({ text }) => wallShare(text, format) < 0.25 && /\p{L}{2}/u.test(text))
  ) {
    problems.error('after-board', 'There is text below the board.', 'Delete it.', tail[0]);
    return true;
  }
  const span = (lines.at(-1)?.number ?? 0) - first.number + 1;
  const isDoubleSpaced = lines.every((line, index) => line.number === first.number + 2 * index);
  if (!isDoubleSpaced || lines.length < 3 || header?.rows === span) return false;
  problems.error(
    'double-spaced',
    'There is an empty line after every row.',
    'Delete the empty lines.',
    {
      number: first.number + 1,
      text: '',
    },
  );
  return true;
}

/** Warns of boards that are legal, but more likely an accident of editing than a design. */
export function warnOfOddShape(
  rows: Rows,
  lines: readonly Line[],
  header: Header | undefined,
  format: LevelFormat,
  problems: Problems,
): void {
  const trimmed = rows.map((row) => row.trimEnd());
  if (header?.rows !== rows.length) {
    for (const line of lines.filter(({ text }) => text === '')) {
      problems.warn(
        'empty-row',
        'This empty line is read as a row of floor.',
        'Delete it if it is no row.',
        line,
      );
    }
  }

  const [top = '', ...rest] = trimmed;
  const indent = widthOf(rows) - top.length;
  if (indent > 0 && isSolidWall(top, format) && rest.every((row) => row.search(/\S/) === indent)) {
    const message = 'The first row starts further left than all the others, and is read so.';
    problems.warn('first-row-shifted', message, 'Indent it like the rest.', lines[0]);
  }

  const [above = '', bottom = ''] = trimmed.slice(-2);
  const isLeftOpen = above.length === top.length && above.slice(bottom.length, -1).includes(' ');
  if (
    isSolidWall(top, format) &&
    isSolidWall(bottom, format) &&
    top.length - bottom.length > 1 &&
    isLeftOpen
  ) {
    const message =
      'The bottom wall stops short, as if the file were cut off. The rest of it is read as floor.';
    const last = lines.at(-1);
    problems.warn('short-wall', message, 'Draw it to its end.', last, (last?.text.length ?? 0) + 1);
  }

  const isFramed = [rows[0], rows.at(-1)].every((row) => isSolidWall(row ?? '', format));
  const endsEarly = (row: string): boolean =>
    widthOf(rows) - row.length >= (isSolidWall(row.slice(-1), format) ? 1 : 2);
  if (
    isFramed &&
    trimmed.filter(endsEarly).length > 1 &&
    !trimmed.some((row) => row.includes('  '))
  ) {
    const message =
      'Rows end early and none has two blanks together: the spacing looks lost. They are padded.';
    problems.warn('spacing-lost', message, COPY_AGAIN, lines[trimmed.findIndex(endsEarly)]);
  }
}

/** The board decides its own size. The header only shows whether all of it arrived. */
export function checkHeader(
  rows: Rows,
  lines: readonly Line[],
  header: Header | undefined,
  format: LevelFormat,
  problems: Problems,
): void {
  const [height, width] = [rows.length, widthOf(rows)];
  const size = `${counted(height, 'row')} of ${width} columns`;
  const firstLine = `the first line "${height} ${width}"`;
  const warn = (code: string, message: string, line: Line | undefined): void =>
    problems.warn(code, message, `Make ${firstLine}.`, line);
  if (!format.hasFloors) {
    if (!header) return;
    const message = 'A maze needs no size line, so this one is skipped.';
    problems.warn('title', message, 'Delete the line.', header.line);
  } else if (!header) {
    warn('header-missing', `There is no size header; the board is read as ${size}.`, lines[0]);
  } else if (header.rows === height && header.cols === width) {
    return;
  } else if (isSwapped(header, rows, format)) {
    const message = `The header gives the columns first; the board is read as ${size}.`;
    warn('header-swapped', message, header.line);
  } else if (header.rows > height) {
    const message = `The header says ${header.rows} rows, but there are ${height}: the file looks cut off.`;
    problems.error('cut-off', message, `Add the missing rows, or make ${firstLine}.`, header.line);
  } else {
    const message = `The header says ${header.rows} by ${header.cols}; the board is read as it is, ${size}.`;
    const wide = rows.flatMap((row, index) => (row.trimEnd().length > header.cols ? index : []));
    // One or two rows that stick out are more likely wrong than the header is.
    const stray =
      header.rows === height && wide.length < height / 2 ? lines[wide[0] ?? -1] : undefined;
    if (!stray) return warn('header-size', message, header.line);
    const fix = `Shorten this row, or make ${firstLine}.`;
    problems.warn('header-size', message, fix, stray, stray.text.length);
  }
}

function isSwapped(header: Header, rows: Rows, format: LevelFormat): boolean {
  const excess = header.rows - widthOf(rows);
  if (header.cols !== rows.length || header.rows === rows.length) return false;
  // A width that counts the line end looks just like a lost last row, unless the bottom wall is there.
  return (
    excess === 0 || (excess > 0 && excess <= 2 && isSolidWall(rows.at(-1)?.trim() ?? '', format))
  );
}
