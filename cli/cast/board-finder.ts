import { widthOf } from '@mazecast/shared/engine/grid';
import type { Rows } from '@mazecast/shared/engine/grid';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { BoardReader } from '@mazecast/shared/referee/board-reader';
import { differences } from '@mazecast/shared/referee/judge';
import type { Candidate } from './levels.js';

export interface Found {
  /** In the order in which they were drawn. */
  readonly boards: readonly Rows[];
  /** The lines that are not the last board. */
  readonly text: string;
}

/** Picks the boards out of what a program prints. The first one settles which level it plays. */
export class BoardFinder {
  chosen: Candidate | undefined;
  private reader: BoardReader | undefined;
  private readonly letters: string;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly candidates: readonly Candidate[],
  ) {
    this.letters =
      ruleset.guide.tiles.map(({ symbols }) => symbols).join('') + ruleset.format.letters;
  }

  /** Gives the last boards, up to `most`. */
  find(lines: readonly string[], most: number): Found {
    if (!this.chosen) this.choose(lines);
    const read = (some: readonly string[]) =>
      this.reader?.read(some, this.chosen?.level.floors ?? []);
    const last = read(lines);
    const boards: Rows[] = [];
    for (
      let board = last;
      board;
      board = boards.length < most ? read(lines.slice(0, board.top)) : undefined
    )
      boards.unshift(board.rows.map((row) => this.masked(row)));
    return { boards, text: (last?.rest ?? lines).filter((line) => line.trim() !== '').join('\n') };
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
