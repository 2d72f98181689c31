import type { Line, Problems } from './problem.js';

/** A line of the board, cut into squares. */
export interface Row {
  readonly line: Line;
  readonly cells: readonly string[];
  /** The editor's column for each cell. */
  readonly columns: readonly number[];
}

/** A tab may stand for one square, or run to the next stop of 4 or of 8. */
const TAB_STOPS = [1, 4, 8];

/** Takes off the board's indentation and settles what its tabs mean. */
export function layOut(
  lines: readonly Line[],
  headerWidth: number | undefined,
  problems: Problems,
): Row[] {
  const indent = commonIndent(lines);
  const hasTab = (line: Line): boolean => line.text.includes('\t', indent);
  const plainRows = new Map(
    lines.filter((line) => !hasTab(line)).map((line) => [line, cut(line, indent, 1)]),
  );
  const widths = [...plainRows.values()].map((row) => row.cells.length);
  const width = widths.some(Boolean) ? Math.max(...widths) : headerWidth;
  return lines.map((line) => plainRows.get(line) ?? readTabs(line, indent, width, problems));
}

function commonIndent(lines: readonly Line[]): number {
  const texts = lines.map((line) => line.text).filter((text) => text !== '');
  const first = texts[0] ?? '';
  let indent = 0;
  while (
    /[ \t]/.test(first.charAt(indent)) &&
    texts.every((text) => text[indent] === first[indent])
  )
    indent++;
  return indent;
}

function cut(line: Line, indent: number, tabStop: number, origin = 0): Row {
  const cells: string[] = [];
  const columns: number[] = [];
  let column = 0;
  let shown = 0;
  for (const character of line.text) {
    column++;
    const span = character === '\t' ? tabStop - (shown % tabStop) : 1;
    if (column > origin) shown += span;
    if (column <= indent) continue;
    for (let square = 0; square < span; square++) {
      cells.push(character === '\t' ? ' ' : character);
      columns.push(column);
    }
  }
  return { line, cells, columns };
}

/** Stops may count from the start of the line, or from the board's edge if it was indented afterwards. */
function readTabs(line: Line, indent: number, width: number | undefined, problems: Problems): Row {
  const column = line.text.indexOf('\t', indent) + 1;
  const fix = 'Replace each tab with blanks.';
  const readings = TAB_STOPS.flatMap((stop) =>
    [0, indent].map((origin) => ({ stop, row: cut(line, indent, stop, origin) })),
  );
  const fitting = readings.filter(({ row }) => row.cells.length === (width ?? row.cells.length));
  const [reading] = fitting;
  const refuse = (message: string): void => problems.error('bad-tab', message, fix, line, column);
  if (!reading) {
    refuse("No reading of this row's tabs gives the board's width.");
  } else if (new Set(fitting.map(({ row }) => row.cells.join(''))).size > 1) {
    refuse("This row's tabs can be read in more than one way.");
  } else {
    const meaning =
      reading.stop === 1 ? 'one square' : `running to the next stop of ${reading.stop}`;
    problems.warn('tab', `Each tab in this row is read as ${meaning}.`, fix, line, column);
  }
  return reading?.row ?? cut(line, indent, 1);
}
