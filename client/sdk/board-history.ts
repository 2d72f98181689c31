import type { Board } from '@mazecast/shared/protocol/server-messages';
import { MazecastError } from './errors.js';

const MOST_KEPT = 1000;

/** The latest turns of the game that a socket is in. */
export class BoardHistory {
  private readonly boards = new Map<number, Board>();
  private newest: Board | undefined;

  add(board: Board): void {
    if (board.game !== this.newest?.game) this.boards.clear();
    this.newest = board;
    // A turn can have a second board. Keeping the first gives one answer, however late it is asked for.
    if (!this.boards.has(board.turn)) this.boards.set(board.turn, board);
    const [oldest = 0] = this.boards.keys();
    if (this.boards.size > MOST_KEPT) this.boards.delete(oldest);
  }

  /** Undefined while the board may still come. It throws once it cannot. */
  at(turn: number): Board | undefined {
    if (!Number.isInteger(turn) || turn < 0)
      throw new RangeError(`A turn is a whole number from 0, not ${JSON.stringify(turn)}.`);
    const { newest } = this;
    const board = this.boards.get(turn);
    if (board || !newest) return board;
    if (newest.turn > turn)
      throw new MazecastError(
        'not-found',
        `The game is at turn ${newest.turn}, and this connection missed turn ${turn} or no longer keeps it.`,
      );
    if (newest.status !== 'playing') throw overBefore(turn, newest);
    return undefined;
  }
}

export function overBefore(turn: number, last: Board): MazecastError {
  return new MazecastError(
    'game-over',
    `Waited for turn ${turn}, but the game is over: ${last.status} at turn ${last.turn}.`,
  );
}
