import { required } from '../basics/result.js';
import type { LevelFormat } from '../engine/level.js';
import { isSolidWall, isTile, wallShare } from './characters.js';
import type { Line, Problems } from './problem.js';

export interface Header {
  readonly rows: number;
  readonly cols: number;
  readonly line: Line;
}

/** More lines than this above a board are not a title but the wrong file. */
const MOST_PREAMBLE_LINES = 6;

/** Parts the title and the size header from the board under them. */
export function splitPreamble(
  lines: readonly Line[],
  format: LevelFormat,
  problems: Problems,
): { header: Header | undefined; board: readonly Line[] } {
  let header: Header | undefined;
  let at = 0;
  const textAt = (index: number): string => lines[index]?.text.trim() ?? '';
  // The last line is always board, so that a file of prose is refused and not skipped.
  while (at < Math.min(lines.length - 1, MOST_PREAMBLE_LINES)) {
    const line = required(lines[at], 'a line');
    const size = header ? undefined : readSize(line, lines[at + 1]);
    if (size) {
      header = size.header;
      at += size.lineCount;
    } else if (isTitle(textAt(at), textAt(at + 1), format)) {
      problems.warn(
        'title',
        'This line is taken as a title, and skipped.',
        'Delete the line.',
        line,
      );
      at += isUnderline(textAt(at + 1), textAt(at), textAt(at + 2), format) ? 2 : 1;
    } else if (!header && /^\d+$/.test(textAt(at))) {
      problems.error(
        'bad-header',
        'The size header has only one number.',
        'Give the rows and then the columns.',
        line,
      );
      at += 1;
    } else {
      break;
    }
  }
  const onlyLine = lines.length === 1 ? lines[0] : undefined;
  const loneHeader = onlyLine && readSize(onlyLine, undefined)?.header;
  return loneHeader ? { header: loneHeader, board: [] } : { header, board: lines.slice(at) };
}

function readSize(
  line: Line,
  next: Line | undefined,
): { header: Header; lineCount: number } | undefined {
  const text = line.text.trim();
  const pair = /^(\d{1,9})(?:[ \t]*[,x×][ \t]*|[ \t]+)(\d{1,9})$/i.exec(text);
  if (pair) return { header: { rows: Number(pair[1]), cols: Number(pair[2]), line }, lineCount: 1 };
  const numbers = [text, next?.text.trim() ?? ''];
  if (!numbers.every((number) => /^\d{1,9}$/.test(number))) return undefined;
  return { header: { rows: Number(numbers[0]), cols: Number(numbers[1]), line }, lineCount: 2 };
}

/** Skipping a mistyped row would change the level, so whatever may be a row is no title. */
function isTitle(text: string, below: string, format: LevelFormat): boolean {
  const words = (text.match(/\p{L}{2,}/gu) ?? []).filter((word) => new Set(word).size > 1);
  if (words.length === 0) return false;

  const share = wallShare(text, format);
  if (Array.from(text).every((character) => isTile(character, format))) {
    // "Test" and "Walk" are spelt in tiles, but a row would not lie outside the top wall.
    return share === 0 && (isSolidWall(below, format) || /^\d/.test(below));
  }
  const isWalledIn = [text.at(0), text.at(-1)].every((end) => format.walls.includes(end ?? ' '));
  if (isWalledIn && text.length === below.length) return false;
  // A banner such as "### Floor 1 ###" sets its words apart; a slip of the fingers does not.
  return share < 0.5 || / \p{L}{3,} /u.test(text);
}

/** A line of dashes may also be a top wall, unless it fits the title and not the board. */
function isUnderline(text: string, title: string, below: string, format: LevelFormat): boolean {
  if (!/^([-=_*~])\1+$/.test(text) || below === '') return false;
  return (
    text.length !== below.length &&
    (text.length === title.length || !isSolidWall(text, format) || isSolidWall(below, format))
  );
}
