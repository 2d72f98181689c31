import { findTiles, tileAt, type Rows, type Square } from '../engine/grid.js';
import type { TileKind } from '../engine/guide.js';
import type { Ruleset } from '../engine/ruleset.js';
import { cellsAt, columnsOf, findLayout, findOverhang, findPlace } from './board-place.js';
import type { Layout } from './board-place.js';
import { distance } from './judge.js';

export interface ReadBoard {
  /** In the handout's letters. */
  readonly rows: Rows;
  /** In the program's own, one for each square. */
  readonly drawn: Rows;
  /** The lines that are not the board. */
  readonly rest: readonly string[];
  /** The number of its first line. */
  readonly top: number;
}

/** Finds the board in what one program prints. It learns how that program draws as it goes. */
export class BoardReader {
  layout: Layout | undefined;
  /** What the program draws, and the handout's letter that it stands for. */
  readonly letters: Map<string, string>;
  private readonly seen = new Set<string>();

  /** `given` has the program's letter for some of the handout's. */
  constructor(
    private readonly ruleset: Ruleset,
    given: Readonly<Record<string, string>> = {},
  ) {
    this.letters = new Map(Object.entries(given).map(([letter, own]) => [own, letter]));
  }

  /** The last board in the lines that is one of `floors`, as they were at the start of the game. */
  read(lines: readonly string[], floors: readonly Rows[]): ReadBoard | undefined {
    const { walls } = this.ruleset.format;
    const grid = lines.map(columnsOf);
    const [first = []] = floors;
    const layout = (this.layout ??= findLayout(grid, first, walls));
    const place = layout && findPlace(grid, floors, walls, layout);
    if (!layout || !place) return undefined;
    const { floor, top } = place;
    const cells = cellsAt(grid, place, layout);
    const known = cells.map((line, row) =>
      line.map((glyph, col) => this.letterOf(glyph, floor[row]?.[col] ?? ' ', layout)),
    );
    const here = new Set(known.flat());
    for (const letter of here) if (letter !== undefined) this.seen.add(letter);
    const rows = cells.map((line, row) =>
      line
        .map((glyph, col) => known[row]?.[col] ?? this.learn(glyph, { row, col }, floor, here))
        .join(''),
    );
    const end = top + (floor.length - 1) * layout.rowStep + 1;
    return {
      rows,
      drawn: cells.map((line) => line.join('')),
      top,
      rest: [...lines.slice(0, top), ...lines.slice(end)],
    };
  }

  /** A prompt that nobody had to answer has the next board's top row on its line. This gives each a line of its own. */
  separate(lines: readonly string[], floors: readonly Rows[]): readonly string[] {
    const { layout } = this;
    if (!layout) return lines;
    const grid = lines.map(columnsOf);
    const isText = (glyph: string): boolean =>
      glyph !== '' && this.letterOf(glyph, ' ', layout) === undefined;
    return grid.flatMap((columns, top) => {
      const cut = columns.some(isText)
        ? findOverhang(grid, top, floors, this.ruleset.format.walls, layout)
        : 0;
      const parts = [columns.slice(0, cut), columns.slice(cut)];
      return (parts[0]?.some(isText) ? parts : [columns]).map((part) => part.join(''));
    });
  }

  private letterOf(glyph: string, inLevel: string, layout: Layout): string | undefined {
    const { format, guide } = this.ruleset;
    const letter = this.letters.get(glyph);
    if (letter !== undefined) return letter;
    if (glyph === layout.floor || glyph === ' ') return ' ';
    if (layout.isWall(glyph))
      return format.walls.includes(inLevel) ? inLevel : format.walls.charAt(0);
    return glyph === inLevel || guide.tiles.some(({ symbols }) => symbols === glyph)
      ? glyph
      : undefined;
  }

  /** A strange glyph is taken for a letter that belongs where it is, and that the program has never drawn. */
  private learn(
    glyph: string,
    square: Square,
    floor: Rows,
    here: ReadonlySet<string | undefined>,
  ): string {
    const symbolsOf = (kind: TileKind): string[] =>
      this.ruleset.guide.tiles.filter((tile) => tile.kind === kind).map(({ symbols }) => symbols);
    const isNear = (letters: readonly string[]): boolean =>
      findTiles(floor, letters.join('')).some((start) => distance(start, square) <= 1);
    const [players, monsters] = [symbolsOf('player'), symbolsOf('monster')];
    const [player = ' ', ...later] = players;
    const inLevel = tileAt(floor, square) ?? ' ';
    const guesses = [
      ...(isNear([player, ...symbolsOf('start')]) ? [player] : []),
      ...(this.ruleset.format.letters.includes(inLevel) ? [inLevel] : []),
      ...(isNear(monsters) ? monsters : []),
      ...(players.some((letter) => here.has(letter)) ? [] : later),
    ];
    const letter = this.letters.get(glyph) ?? guesses.find((guess) => !this.seen.has(guess));
    if (letter === undefined) return glyph.length === 1 ? glyph : '?';
    this.letters.set(glyph, letter);
    this.seen.add(letter);
    return letter;
  }
}
