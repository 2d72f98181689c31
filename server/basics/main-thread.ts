// Shares the one thread that runs all games. There is one queue for the process, as there is one event loop.
import type { Account } from './account.js';
import { FairQueue } from './fair-queue.js';
import type { Waiting } from './fair-queue.js';
import { Allowance } from './limits.js';
import { performance, setImmediate, setTimeout } from './real-time.js';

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
  readonly go: () => void;
}

const queue = new FairQueue<Waiter>();
/** Ordinary messages that could not skip the queue. They need not wait there behind every newly opened connection. */
const express = new FairQueue<Waiter>();
let isServing = false;
let slices = 0;
let sliceEndedAt = 0;
let hasNewConnection = false;
/** Work that is longer than a slice is followed by a rest as long, so no move has to wait for two such. */
let restEnd = 0;

/** Settles when it is this account's turn. It is charged for all that then runs, up to the next wait for I/O. */
export function waitForThread(account: Account, costMs = REQUEST_MS): Promise<void> {
  serveSoon();
  return new Promise((go) => queue.add({ account, costMs, go }));
}

/** True, and charged, if a message may be answered at once. Otherwise the caller must `waitToAnswer`. */
export function skipQueue(account: Account, costMs: number): boolean {
  if (!isOrdinary(account, costMs) || !skipping.take(costMs)) return false;
  account.charge(costMs);
  return true;
}

/** Like `waitForThread`, but ordinary messages share the first half of each slice among themselves. */
export function waitToAnswer(account: Account, costMs: number): Promise<void> {
  if (!isOrdinary(account, costMs)) return waitForThread(account, costMs);
  serveSoon();
  return new Promise((go) => express.add({ account, costMs, go }));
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
  const isAccepting = hasNewConnection && performance.now() < sliceEndedAt + SLICE_MS;
  hasNewConnection = false;
  if (isAccepting) return void setImmediate(() => void serveSlice());
  const expressMs = await serveExpress();
  const mayBeDear = performance.now() >= restEnd;
  const ranked = queue.ranked().filter(({ costMs }) => mayBeDear || costMs <= SLICE_MS);
  const { oldest } = queue;
  if (++slices % 4 === 0 && oldest && ranked.includes(oldest)) ranked.unshift(oldest);
  let spentMs = 0;
  for (const waiter of ranked) {
    // Dear work gets a slice of its own, so it is never added to one that is nearly used up.
    if (spentMs > 0 && expressMs + spentMs + waiter.costMs > SLICE_MS) break;
    if (queue.delete(waiter)) spentMs += await serve(waiter);
  }
  isServing = false;
  sliceEndedAt = performance.now();
  if (express.size > 0 || (ranked.length > 0 && queue.size > 0)) serveSoon();
  else if (queue.size > 0) setTimeout(serveSoon, restEnd - performance.now());
}

async function serveExpress(): Promise<number> {
  let spentMs = 0;
  for (const waiter of express.ranked()) {
    if (spentMs >= SLICE_MS / 2) break;
    express.delete(waiter);
    spentMs += await serve(waiter);
  }
  return spentMs;
}

function serveSoon(): void {
  if (!isServing) setImmediate(() => void serveSlice());
  isServing = true;
}

async function serve({ account, costMs, go }: Waiter): Promise<number> {
  const startedAt = performance.now();
  go();
  // From a microtask, the next tick comes only after all the promises that `go` has set off.
  await Promise.resolve();
  await new Promise((resolve) => process.nextTick(resolve));
  // The estimate stands in for what comes later, such as encoding a board once its move is stored.
  const ms = Math.max(costMs, performance.now() - startedAt);
  account.charge(ms);
  if (costMs > SLICE_MS) restEnd = startedAt + 2 * ms;
  return ms;
}
