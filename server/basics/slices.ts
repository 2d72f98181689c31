import type { Caller } from './caller.js';
import { ClientGone } from './failures.js';
import { costOfBytes, currentStretch, REQUEST_MS, SLICE_MS, waitForThread } from './main-thread.js';
import { time } from './time.js';

interface Terms<Item> {
  /** The job ends with `ClientGone` once this client has left. */
  readonly caller?: Caller | undefined;
  /** So many items are begun together, so that they can share a trip to the store. */
  readonly atOnce?: number;
  /** What an item sends after that trip, where no clock could cut it short. */
  readonly bytesOf?: (item: Item) => number;
}

/** Maps `items` in their order, and lets other work have the thread every few milliseconds. Whoever set the job off pays. */
export async function inSlices<Item, Value>(
  items: Iterable<Item>,
  work: (item: Item) => Value | Promise<Value>,
  { caller, atOnce = 1, bytesOf }: Terms<Item> = {},
): Promise<Value[]> {
  const { account } = caller ?? currentStretch();
  // Time spent waiting for the store counts too, or a job of many short trips would never queue.
  let { startedAt } = currentStretch();
  const values: Value[] = [];
  const begun: Promise<unknown>[] = [];
  let owedMs = 0;
  const isSliceOver = (): boolean => time.now() + owedMs > startedAt + SLICE_MS;
  for (const item of items) {
    const costMs = costOfBytes(bytesOf?.(item) ?? 0);
    owedMs += costMs;
    if (begun.length >= atOnce || isSliceOver()) {
      await Promise.all(begun.splice(0));
      if (isSliceOver()) {
        await waitForThread(account, REQUEST_MS + costMs);
        ({ startedAt } = currentStretch());
      }
      owedMs = costMs;
    }
    if (caller?.account.isGone) {
      await Promise.all(begun);
      throw new ClientGone();
    }
    const value = work(item);
    const index = values.push(value as Value) - 1;
    if (value instanceof Promise) begun.push(value.then((settled) => (values[index] = settled)));
  }
  await Promise.all(begun);
  return values;
}
