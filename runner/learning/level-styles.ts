// The ways in which programs want their level, and the files that each way takes.
import { join, resolve } from 'node:path';
import { spelledRows } from '@mazecast/shared/engine/edition';
import {
  findTiles,
  neighbours,
  tileAt,
  widthOf,
  withTiles,
  type Rows,
} from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { fileNameOf } from '@mazecast/shared/levels/file-names';
import type { Launch } from '../languages/language.js';
import type { OwnLevel } from './own-levels.js';

export interface LevelStyle {
  /** Each floor is written to all of these, with its number for `NUMBER`. The first is in the working folder. */
  readonly paths: readonly string[];
  /** How much wider than the board its header says that it is. */
  readonly extraWidth: number;
  readonly isSwapped: boolean;
  readonly separator: string;
  readonly lineEnd: string;
  readonly isUtf16?: boolean;
  /** The program's letter for some of the handout's. */
  readonly letters: Readonly<Record<string, string>>;
  readonly marksPlayer: boolean;
}

/** What there is to go by. */
export interface Clues {
  readonly ruleset: Ruleset;
  readonly launch: Launch;
  readonly own: readonly OwnLevel[];
  /** All of the hand-in's source code. */
  readonly code: string;
  readonly letters: Readonly<Record<string, string>>;
}

export const NUMBER = '\0';
const PLAIN = {
  extraWidth: 0,
  isSwapped: false,
  separator: ' ',
  lineEnd: '\n',
  marksPlayer: false,
};

/** The likeliest first. */
export function stylesFor(clues: Clues): LevelStyle[] {
  const styles = clues.ruleset.format.hasFloors ? floorStyles(clues) : [loneFileStyle(clues)];
  const splitsAsWindows = /(split|useDelimiter)\("\\r\\n"/.test(clues.code);
  // Notepad's "Unicode", for which the program has been made to ask.
  const isUtf16 = /utf.?16/i.test(clues.code) && clues.own[0]?.files[0]?.bytes[0] === 0xff;
  return styles.map((style) => ({
    ...style,
    isUtf16,
    ...(splitsAsWindows && { lineEnd: '\r\n' }),
  }));
}

function loneFileStyle({
  ruleset,
  launch: { cwd, command },
  own,
  code,
  letters,
}: Clues): LevelStyle {
  const named = [...code.matchAll(/["']([\w./-]{1,80}\.txt)["']/g)].map(([, name = '']) => name);
  const given = command.flatMap((argument) => argument.match(/[\w./-]+\.txt\b/g) ?? []);
  const names = [
    fileNameOf(ruleset.format, 1),
    ...given,
    ...named.filter((name) => /maze|map|level|board|input/i.test(name)),
  ];
  return {
    ...PLAIN,
    letters,
    paths: [
      ...new Set([...names.map((name) => resolve(cwd, name)), ...own.map(({ path }) => path)]),
    ],
  };
}

function floorStyles({ ruleset, launch: { cwd }, own, code, letters }: Clues): LevelStyle[] {
  const { fileStem, aliases } = ruleset.format;
  const mentioned = [
    ...code.matchAll(new RegExp(`["']([\\w./-]{1,80}/)(${fileStem}(?!\\w*\\.h)|["'])`, 'gi')),
  ].map(([, folder = '']) => resolve(cwd, folder));
  const folders = [...new Set([cwd, ...own.map(({ path }) => path), ...mentioned])];
  // On Windows and macOS, "Floor_%d" finds floor_1.
  const stems = [...code.matchAll(new RegExp(`["'/](${fileStem})_?(?=["'%{\\d])`, 'gi'))].map(
    ([, stem = '']) => stem,
  );
  const named = (name: string): string[] =>
    [
      ...new Set([
        name,
        ...stems.map((stem) => name.replace(new RegExp(`^${fileStem}`, 'i'), stem)),
      ]),
    ].flatMap((spelled) => folders.map((folder) => join(folder, spelled)));
  const [first] = own[0]?.files ?? [];
  const ownStyle = first && {
    paths: named(first.path.split(/[\\/]/).at(-1)?.replace(/\d+/, NUMBER) ?? ''),
    ...headerOf(first.text),
    lineEnd: PLAIN.lineEnd,
    marksPlayer:
      /E/.test(first.text) && /P/.test(first.text) && !Object.values(letters).includes('P'),
    letters: { ...aliasesIn(ruleset, own), ...letters },
  };
  const endings = code.includes('.txt') ? ['.txt', ''] : ['', '.txt'];
  const other = Object.fromEntries(
    Object.entries(aliases).map(([alias, { tile }]) => [tile, alias]),
  );
  const spellings = (/swan/i.test(code) ? [other, {}] : [{}, other]).map((some) => ({
    ...some,
    ...letters,
  }));
  const guesses = [false, true].flatMap((marksPlayer) =>
    spellings.flatMap((spelling) =>
      [0, 1].flatMap((extraWidth) =>
        endings.map((ending) => ({
          ...PLAIN,
          extraWidth,
          marksPlayer,
          letters: spelling,
          paths: named(`${fileStem}_${NUMBER}${ending}`),
        })),
      ),
    ),
  );
  const styles = ownStyle ? [ownStyle, ...guesses] : guesses;
  return [
    ...new Map(
      styles.map((style) => [
        JSON.stringify(style, Object.keys(style).sort()) + JSON.stringify(style.letters),
        style,
      ]),
    ).values(),
  ];
}

export function aliasesIn({ format }: Ruleset, own: readonly OwnLevel[]): Record<string, string> {
  const text = own.flatMap(({ files }) => files.map((file) => file.text)).join();
  const used = Object.entries(format.aliases).filter(
    ([alias, { tile }]) => text.includes(alias) && !text.includes(tile),
  );
  return Object.fromEntries(used.map(([alias, { tile }]) => [tile, alias]));
}

function headerOf(text: string): Pick<LevelStyle, 'extraWidth' | 'isSwapped' | 'separator'> {
  const [, first, separator = ' ', second, body = ''] =
    /^\s*(\d+)(\D{1,3}?)(\d+)[^\n]*\n([^]*)/.exec(text.replaceAll('\r', '')) ?? [];
  const rows = body.trimEnd().split('\n');
  const isSwapped = Number(first) !== rows.length && Number(second) === rows.length;
  const excess = Number(isSwapped ? first : second) - widthOf(rows);
  return { extraWidth: excess === 1 || excess === 2 ? excess : 0, isSwapped, separator };
}

/** Some programs want a P beside the E, to start the player on. */
export function adapt(level: Level, { marksPlayer }: LevelStyle): Level {
  const withPlayer = (rows: Rows): Rows => {
    const blanks = findTiles(rows, 'E')
      .flatMap(neighbours)
      .filter((square) => tileAt(rows, square) === ' ');
    const rightmost = blanks.sort((a, b) => b.col - a.col).slice(0, 1);
    return findTiles(rows, 'P').length > 0 ? rows : withTiles(rows, rightmost, 'P');
  };
  return marksPlayer ? { ...level, floors: level.floors.map(withPlayer) } : level;
}

/** The text of each floor. A header that is two too wide counts both characters of a Windows line end. */
export function textsOf({ floors }: Level, { format }: Ruleset, style: LevelStyle): string[] {
  return floors.map((rows) => {
    const size = [rows.length, widthOf(rows) + style.extraWidth];
    const header = format.hasFloors
      ? [(style.isSwapped ? size.reverse() : size).join(style.separator)]
      : [];
    const board = spelledRows(rows, style.letters);
    return [...header, ...board, ''].join(style.extraWidth === 2 ? '\r\n' : style.lineEnd);
  });
}
