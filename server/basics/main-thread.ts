// Shares the one thread that runs all games. There is one queue for the process, as there is one event loop.
import { Account } from './account.js';
import { FairQueue, type Waiting } from './fair-queue.js';
import { Allowance } from './limits.js';
import { time } from './time.js';

/** How long all waiting work together may run, before the sockets are read again. */
export const SLICE_MS = 4;
/** What a request costs before anything is known of it. */
export const REQUEST_MS = 0.05;

/** Cheap work of a light account skips the queue, which keeps an ordinary move quick. */
const CHEAP_MS = 1;
const LIGHT_MS = 150;
/** So much work may skip the queue in all, however many accounts are light. */
const skipping = new Allowance({ burst: 20, perSecond: 500 });

interface Waiter extends Waiting {
  /** An ordinary message need not wait behind every newly opened connection. */
  readonly isOrdinary: boolean;
  readonly go: () => void;
}

/** A stretch of work, up to the next wait for I/O, and who pays for it. */
interface Stretch {
  readonly account: Account;
  readonly startedAt: number;
}

const queue = new FairQueue<Waiter>();
let stretch: Stretch | undefined;
let isServing = false;
let slices = 0;
let sliceEndedAt = 0;
let hasNewConnection = false;
/** Work that is longer than a slice is followed by a rest as long, so no move has to wait for two such. */
let restEnd = 0;

/** Settles when it is this account's turn. It is charged for all that then runs, up to the next wait for I/O. */
export function waitForThread(account: Account, costMs = REQUEST_MS): Promise<void> {
  serveSoon();
  return new Promise((go) => queue.add({ account, costMs, isOrdinary: false, go }));
}

/** True, and charged, if a message may be answered at once. Otherwise the caller must `waitToAnswer`. */
export function skipQueue(account: Account, costMs: number): boolean {
  if (!isOrdinary(account, costMs) || !skipping.take(costMs)) return false;
  account.charge(costMs);
  return true;
}

/** Like `waitForThread`, but ordinary messages share the first half of each slice among themselves. */
export function waitToAnswer(account: Account, costMs: number): Promise<void> {
  serveSoon();
  return new Promise((go) =>
    queue.add({ account, costMs, isOrdinary: isOrdinary(account, costMs), go }),
  );
}

/** Work that did not come through the queue, such as a timer's, gets an account of its own. */
export function currentStretch(): Stretch {
  if (!stretch) process.nextTick(() => (stretch = undefined));
  return (stretch ??= { account: new Account(), startedAt: time.now() });
}

function isOrdinary(account: Account, costMs: number): boolean {
  return costMs <= CHEAP_MS && account.recentMs() <= LIGHT_MS;
}

/** About how long it takes to make and send so much JSON. */
export function costOfBytes(bytes: number): number {
  return bytes / 70_000;
}

/**
 * Node accepts one connection in each turn of the event loop. So while they keep coming, the loop is
 * left to spin for a while between slices, or a newcomer would wait a slice for each one ahead of it.
 */
export function noteNewConnection(): void {
  hasNewConnection = true;
}

async function serveSlice(): Promise<void> {
  const isAccepting = hasNewConnection && time.now() < sliceEndedAt + SLICE_MS;
  hasNewConnection = false;
  if (isAccepting) return void time.setImmediate(() => void serveSlice());
  const waiting = queue.ranked();
  let spentMs = 0;
  for (const waiter of waiting.filter(({ isOrdinary }) => isOrdinary)) {
    if (spentMs >= SLICE_MS / 2) break;
    spentMs += await serve(waiter);
  }
  const others = takingTurns(waiting.filter(({ isOrdinary }) => !isOrdinary));
  for (const waiter of others) {
    // Costly work gets a slice of its own, so it is never added to one that is nearly used up.
    if (waiter !== others[0] && spentMs + waiter.costMs > SLICE_MS) break;
    spentMs += await serve(waiter);
  }
  isServing = false;
  sliceEndedAt = time.now();
  if (queue.size === 0) return;
  if (spentMs > 0) serveSoon();
  else time.setTimeout(serveSoon, restEnd - sliceEndedAt);
}

/** Leaves out what must wait for the rest to end. Every fourth slice begins with the oldest. */
function takingTurns(ranked: readonly Waiter[]): Waiter[] {
  const isResting = time.now() < restEnd;
  const ready = ranked.filter(({ costMs }) => !isResting || costMs <= SLICE_MS);
  const oldest = ++slices % 4 === 0 && queue.oldest(({ isOrdinary }) => !isOrdinary);
  return oldest && ready.includes(oldest)
    ? [oldest, ...ready.filter((waiter) => waiter !== oldest)]
    : ready;
}

function serveSoon(): void {
  if (!isServing) time.setImmediate(() => void serveSlice());
  isServing = true;
}

async function serve(waiter: Waiter): Promise<number> {
  const { account, costMs, go } = waiter;
  const startedAt = time.now();
  queue.delete(waiter);
  stretch = { account, startedAt };
  go();
  // From a microtask, the next tick comes only after all the promises that `go` has set off.
  await Promise.resolve();
  await new Promise((resolve) => process.nextTick(resolve));
  stretch = undefined;
  // The estimate stands in for what comes later, such as encoding a board once its move is stored.
  const ms = Math.max(costMs, time.now() - startedAt);
  account.charge(ms);
  if (costMs > SLICE_MS) restEnd = startedAt + 2 * ms;
  return ms;
}
