import type { Board } from '@mazecast/shared/protocol/server-messages';

/** Bounds the memory of a program that never reads its boards. */
const MOST_UNREAD = 1000;

/** The boards that have arrived and have not been read by `for await`. */
export class BoardQueue {
  private readonly unread: Board[] = [];
  private readonly wakers = new Set<() => void>();
  private isClosed = false;
  private failure: Error | undefined;

  get isEmpty(): boolean {
    return this.unread.length === 0;
  }

  push(board: Board): void {
    // A reader that is waiting is about to take them all, however many arrive together.
    if (this.unread.push(board) > MOST_UNREAD && this.wakers.size === 0) this.unread.shift();
    for (const wake of this.wakers) wake();
  }

  close(failure: Error | undefined): void {
    this.isClosed = true;
    this.failure = failure;
    for (const wake of this.wakers) wake();
  }

  /** Undefined once the queue is closed and empty. */
  async take(signal?: AbortSignal): Promise<Board | undefined> {
    for (;;) {
      signal?.throwIfAborted();
      const board = this.unread.shift();
      if (board) return board;
      if (this.failure) throw this.failure;
      if (this.isClosed) return undefined;
      await this.change(signal);
    }
  }

  private async change(signal: AbortSignal | undefined): Promise<void> {
    let wake = (): void => undefined;
    await new Promise<void>((resolve) => {
      wake = () => resolve();
      this.wakers.add(wake);
      signal?.addEventListener('abort', wake);
    });
    this.wakers.delete(wake);
    signal?.removeEventListener('abort', wake);
  }
}
