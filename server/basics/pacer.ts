import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long one job may keep every game waiting. */
const SLICE_MS = 4;

/** Cuts a long job on the main thread into slices. The job awaits `pause` between its steps. */
export class Pacer {
  private sliceEnd = performance.now() + SLICE_MS;

  /** Once `signal` is aborted, the next pause throws, and so ends the job. */
  constructor(private readonly signal?: AbortSignal) {}

  /** For a loop so tight that an `await` at every step would count. */
  get isDue(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async pause(): Promise<void> {
    if (this.isDue) {
      await nextTurn();
      this.sliceEnd = performance.now() + SLICE_MS;
    }
    this.signal?.throwIfAborted();
  }

  /** Runs `work` on all the items, `atOnce` at a time, so that those can share a trip to the store. */
  async each<Item>(
    items: readonly Item[],
    atOnce: number,
    work: (item: Item) => unknown,
  ): Promise<void> {
    for (let from = 0; from < items.length; from += atOnce) {
      await this.pause();
      await Promise.all(items.slice(from, from + atOnce).map(work));
    }
  }
}
