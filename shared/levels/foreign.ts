// Tells a level with mistakes from a file that was never one, such as another game's or a program's source.
import { LEVEL_LIMITS, type LevelFormat } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { canonicalTile, describeCharacter, wallShare } from './characters.js';
import { filledLines } from './decode.js';
import { fileNameOf, fileProblem } from './file-names.js';
import { splitPreamble } from './preamble.js';
import { Problems, type Problem } from './problem.js';

export const FOREIGN_CODES = ['not-a-level', 'wrong-name'];

/** More wrong spots than this are no slips of the fingers, unless the board is large. */
const MOST_TYPOS = 10;

interface Census {
  /** How many characters there are, blanks aside. */
  readonly visible: number;
  readonly walls: number;
  /** The different tiles that are no walls. */
  readonly pieces: ReadonlySet<string>;
  /** How often each character occurs that is no tile. */
  readonly strangers: ReadonlyMap<string, number>;
  /** Places with such a character. A run of one is one place. */
  readonly spots: number;
  /** Tiles that are missing, or must not be there. */
  readonly faults: number;
}

/** The one error that stands for all the others, if the text is no board of `ruleset`. */
export function foreignProblem(
  rulesets: readonly Ruleset[],
  ruleset: Ruleset,
  file: string,
  text: string,
): Problem | undefined {
  const reason = whyForeign(text, ruleset.format);
  if (reason === undefined) return undefined;
  const actual = rulesets.find(({ format }) => isDrawnFor(text, format));
  if (actual) {
    const isSound = countIn(boardOf(text, actual.format), actual.format).faults === 0;
    const message = `This ${isSound ? 'is drawn for' : 'has the tiles of'} ${actual.guide.title}, but it has the name of a file of ${ruleset.guide.title}.`;
    const doubt = isSound
      ? ''
      : ' It has mistakes under that name too, so it may be from another game.';
    return fileProblem(
      file,
      'wrong-name',
      message,
      `Rename it to ${fileNameOf(actual.format, 1)}.${doubt}`,
    );
  }
  const titles = rulesets.map(({ guide }) => guide.title);
  const verdict =
    titles.length > 1
      ? `a level of neither ${titles.join(' nor ')}`
      : `no level of ${titles.join()}`;
  const tiles = rulesets.map(
    ({ guide, format }) =>
      `${guide.title} is drawn with ${Array.from(format.walls + format.letters).join(' ')}`,
  );
  return fileProblem(
    file,
    'not-a-level',
    `This is ${verdict}. ${titles.length > 1 ? `Read as ${ruleset.guide.title}, it` : 'It'} ${reason}.`,
    `Check that it is the right file. ${tiles.join(', and ')}.`,
  );
}

/** What shows that the text is no board of this format, to follow the word "it". A sound board has nothing. */
export function whyForeign(text: string, format: LevelFormat): string | undefined {
  const lines = boardOf(text, format);
  const whole = countIn(lines, format);
  if (!isForeign(whole)) return undefined;

  // A legend or a signature under a board leaves it a board.
  const isWall = (line: string): boolean => wallShare(line, format) >= 0.5;
  const framed = lines.slice(Math.max(0, lines.findIndex(isWall)), lines.findLastIndex(isWall) + 1);
  const frame = countIn(framed, format);
  const hasBoard = 4 * framed.length >= lines.length && frame.pieces.size > 1 && !isForeign(frame);
  return hasBoard ? undefined : describe(whole, format);
}

function isDrawnFor(text: string, format: LevelFormat): boolean {
  const census = countIn(boardOf(text, format), format);
  return !isForeign(census) && census.walls > 0 && (census.faults === 0 || census.spots === 0);
}

/** Cut to a little more than the largest board, so that a huge file costs no more. */
function boardOf(text: string, format: LevelFormat): string[] {
  return splitPreamble(filledLines(text), format, new Problems(''))
    .board.slice(0, LEVEL_LIMITS.rows)
    .map((line) => line.text.trim().slice(0, 2 * LEVEL_LIMITS.cols));
}

function countIn(lines: readonly string[], format: LevelFormat): Census {
  const [pieces, strangers] = [new Set<string>(), new Map<string, number>()];
  let [visible, walls, spots] = [0, 0, 0];
  const rows = lines.map((line) =>
    Array.from(line.replaceAll('\t', ' '))
      .map((character, col, cells) => {
        const tile = canonicalTile(character, format);
        if (tile === ' ') return tile;
        visible++;
        if (tile === undefined) {
          strangers.set(character, (strangers.get(character) ?? 0) + 1);
          if (cells[col - 1] !== character) spots++;
        } else if (format.walls.includes(tile)) walls++;
        else pieces.add(tile);
        return tile ?? ' ';
      })
      .join(''),
  );
  const width = Math.max(0, ...rows.map((row) => row.length));
  const padded = rows.map((row) => row.padEnd(width));
  const faultsAs = (isLast: boolean): number =>
    format.checkFloor(padded, isLast).filter(({ severity }) => severity === 'error').length;
  const faults = Math.min(faultsAs(true), faultsAs(false));
  return { visible, walls, pieces, strangers, spots, faults };
}

function isForeign({ visible, walls, pieces, strangers, spots, faults }: Census): boolean {
  const strange = sumOf(strangers) / Math.max(1, visible);
  const isStrewnOver = (share: number): boolean => spots > MOST_TYPOS && strange >= share;
  // Beside the right pieces, one or two strange characters are only another way to draw floor or wall.
  if (faults === 0) return isStrewnOver(0.1) && strangers.size > 2;
  const isStrewn = strangers.size > 1 ? isStrewnOver(0.03) : isStrewnOver(0.1) && pieces.size < 3;
  const hasOnlyOtherPieces = pieces.size === 0 && (strangers.size > 1 || strange > 0.5);
  const hasOtherWalls =
    (walls === 0 && visible > 2 * MOST_TYPOS) ||
    (walls < visible / 4 && (strange >= 0.25 || faults > MOST_TYPOS));
  return isStrewn || hasOnlyOtherPieces || hasOtherWalls;
}

function describe({ visible, walls, pieces, strangers }: Census, format: LevelFormat): string {
  const spaced = (tiles: string): string => Array.from(tiles).join(' ');
  const commonest = [...strangers]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 3)
    .map(([character]) => describeCharacter(character).replace(/^The/, 'the'));
  const reasons = [
    strangers.size > 0 &&
      `${sumOf(strangers)} of ${visible} characters that are no tiles (${strangers.size > 3 ? 'mostly ' : ''}${commonest.join(', ')})`,
    walls < visible / 4 && `${walls > 0 ? 'few' : 'no'} walls (${spaced(format.walls)})`,
    pieces.size === 0 && `none of the pieces (${spaced(format.letters)})`,
  ];
  return `has ${reasons.filter(Boolean).join(', and ')}`;
}

function sumOf(counts: ReadonlyMap<string, number>): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
