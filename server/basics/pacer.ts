import { Account } from './account.js';
import { ClientGone } from './failures.js';
import { SLICE_MS, waitForThread } from './main-thread.js';
import { performance } from './real-time.js';

/** Cuts a long job on the main thread into slices. The job awaits `pause` between its steps. */
export class Pacer {
  private sliceEnd = performance.now() + SLICE_MS;

  /** Once the account's client has gone, the next pause throws, and so ends the job. */
  constructor(readonly account = new Account()) {}

  /** For a loop so tight that an `await` at every step would count. */
  get isDue(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async pause(): Promise<void> {
    if (this.isDue) await this.startSlice();
    if (this.account.isGone) throw new ClientGone();
  }

  /**
   * Runs `work` on all the items, `atOnce` at a time, so that those can share a trip to the store.
   * `costOf` is for work that goes on after that trip, where no clock could cut it short.
   */
  async each<Item>(
    items: readonly Item[],
    atOnce: number,
    work: (item: Item) => unknown,
    costOf: (item: Item) => number = () => 0,
  ): Promise<void> {
    let [group, costMs] = [[] as Item[], 0];
    for (const [index, item] of items.entries()) {
      group.push(item);
      costMs += costOf(item);
      if (group.length < atOnce && costMs < SLICE_MS && index < items.length - 1) continue;
      if (costMs >= SLICE_MS) await this.startSlice(costMs);
      await this.pause();
      await Promise.all(group.map(work));
      [group, costMs] = [[], 0];
    }
  }

  private async startSlice(costMs?: number): Promise<void> {
    await waitForThread(this.account, costMs);
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
