import { widthOf, type Rows } from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { columnsOf } from '@mazecast/shared/referee/board-place';
import { BoardReader } from '@mazecast/shared/referee/board-reader';
import { differences } from '@mazecast/shared/referee/judge';

/** A level that a program may be about to draw. */
export interface Candidate {
  readonly level: Level;
  /** The program's letter for some of the handout's. */
  readonly letters: Readonly<Record<string, string>>;
}

export interface Found {
  /** In the order in which they were drawn. */
  readonly boards: readonly Rows[];
  /** The lines that are not the last board. */
  readonly text: string;
  /** Set if there seems to be one more board, which could not be read. */
  readonly hasUnread: boolean;
}

/** The smallest board has so many rows. */
const LEAST_ROWS = 3;

/** Picks the boards out of what a program prints. The first one settles which level it plays. */
export class BoardFinder {
  chosen: Candidate | undefined;
  private reader: BoardReader | undefined;
  private readonly letters: string;
  /** How many lines with walls the program prints beside any board, as for a frame around its score. */
  private usualFrames = Infinity;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly candidates: readonly Candidate[],
  ) {
    this.letters =
      ruleset.guide.tiles.map(({ symbols }) => symbols).join('') + ruleset.format.letters;
  }

  /** Gives the last boards, up to `most`. */
  find(printed: readonly string[], most: number): Found {
    if (!this.chosen) this.choose(printed);
    const floors = this.chosen?.level.floors ?? [];
    const lines = this.reader?.separate(printed, floors) ?? printed;
    const read = (some: readonly string[]) => this.reader?.read(some, floors);
    const last = read(lines);
    const boards: Rows[] = [];
    for (
      let board = last;
      board;
      board = boards.length < most ? read(lines.slice(0, board.top)) : undefined
    )
      boards.unshift(board.rows.map((row) => this.masked(row)));
    const rest = last?.rest ?? lines;
    const frames = rest.slice(last?.top).filter((line) => this.hasWalls(line)).length;
    if (last) this.usualFrames = Math.min(this.usualFrames, frames);
    return {
      boards,
      text: rest.filter((line) => line.trim() !== '').join('\n'),
      hasUnread: frames - this.usualFrames >= LEAST_ROWS,
    };
  }

  private hasWalls(line: string): boolean {
    return columnsOf(line).filter((glyph) => this.reader?.layout?.isWall(glyph)).length > 1;
  }

  private choose(lines: readonly string[]): void {
    const fits = this.candidates.flatMap((candidate) => {
      const reader = new BoardReader(this.ruleset, candidate.letters);
      const [floor = []] = candidate.level.floors;
      const rows = reader.read(lines, [floor])?.rows;
      if (!rows) return [];
      // A small level may fit into a corner of a large one by chance.
      const fit = floor.length * widthOf(floor) - 4 * differences(floor, rows, '').length;
      return [{ candidate, reader, fit }];
    });
    const [best] = fits.sort((a, b) => b.fit - a.fit);
    [this.chosen, this.reader] = [best?.candidate, best?.reader];
  }

  /** Words that a program prints over its board must not leave the machine. */
  private masked(row: string): string {
    return row.replace(/[^ -~]|[a-z\d]/gi, (glyph) => (this.letters.includes(glyph) ? glyph : '?'));
  }
}
