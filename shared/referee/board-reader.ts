import { findTiles, tileAt, widthOf, type Rows, type Square } from '../engine/grid.js';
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
  /** What stands to the left and right of the board, for each line that has anything there. */
  readonly beside: readonly string[];
  /** The number of its first line. */
  readonly top: number;
}

/** What is left of a floor where a loop stops one short. */
const CROPS: readonly ((floor: Rows) => Rows)[] = [
  (floor) => floor.slice(0, -1),
  (floor) => floor.map((row) => row.slice(0, -1)),
];

/** Finds the board in what one program prints. It learns how that program draws as it goes. */
export class BoardReader {
  layout: Layout | undefined;
  /** What the program draws, and the handout's letter that it stands for. */
  readonly letters: Map<string, string>;
  /** Whether a board may lack its last row or column. That is a last resort, since a file in the wrong style can cause it too. */
  mayBeCropped = false;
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
    const grid = lines.map(columnsOf);
    const found = this.find(grid, floors);
    if (!found) return undefined;
    const { layout, place, floor, shown } = found;
    const { top } = place;
    const cells = floor.map((line, row) =>
      line.split('').map((_, col) => shown[row]?.[col] ?? ' '),
    );
    const known = cells.map((line, row) =>
      line.map((glyph, col) => this.letterOf(glyph, floor[row]?.[col] ?? ' ', layout)),
    );
    const here = new Set<string | undefined>();
    for (const line of known) for (const letter of line) here.add(letter);
    for (const letter of here) if (letter !== undefined) this.seen.add(letter);
    const rows = cells.map((line, row) =>
      line
        .map((glyph, col) => known[row]?.[col] ?? this.learn(glyph, { row, col }, floor, here))
        .join(''),
    );
    const end = top + (place.floor.length - 1) * layout.rowStep + 1;
    const right = place.left + (widthOf(place.floor) - 1) * layout.colStep + 1;
    const beside = grid
      .slice(top, end)
      .map((columns) => [...columns.slice(0, place.left), ' ', ...columns.slice(right)].join(''))
      .map((line) => line.trim())
      .filter((line) => line !== '');
    return {
      rows,
      beside,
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

  /** The place's own floor is the part that was drawn. */
  private find(grid: readonly string[][], floors: readonly Rows[]) {
    const { walls } = this.ruleset.format;
    const crops = this.mayBeCropped ? CROPS : [];
    for (const parts of [floors, ...crops.map((crop) => floors.map(crop))]) {
      const layout = (this.layout ??= findLayout(grid, parts[0] ?? [], walls));
      const place = layout && findPlace(grid, parts, walls, layout);
      if (!place) continue;
      const floor = floors[parts.indexOf(place.floor)] ?? [];
      // The rest of the board may fit so well that the line of text below it is taken for its last row.
      const shown = cellsAt(grid, place, layout);
      const wallsDrawn = shown.at(-1)?.filter((glyph) => layout.isWall(glyph));
      const isText = 2 * (wallsDrawn?.length ?? 0) < findTiles(place.floor.slice(-1), walls).length;
      return {
        layout,
        floor,
        shown: isText ? shown.slice(0, -1) : shown,
        place: isText ? { ...place, floor: place.floor.slice(0, -1) } : place,
      };
    }
    return undefined;
  }

  private letterOf(glyph: string, inLevel: string, layout: Layout): string | undefined {
    const { format, guide } = this.ruleset;
    const letter = this.letters.get(glyph);
    if (letter !== undefined) return letter;
    if (glyph === layout.floor || glyph === ' ') return ' ';
    if (layout.isWall(glyph))
      return format.walls.includes(inLevel) ? inLevel : format.walls.charAt(0);
    return glyph === inLevel ||
      guide.tiles.some(({ symbols }) => glyph !== '' && symbols.includes(glyph))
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
      this.ruleset.guide.tiles
        .filter((tile) => tile.kind === kind)
        .flatMap(({ symbols }) => Array.from(symbols));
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
