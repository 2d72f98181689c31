import { afterTest } from './cleanup.js';

export const WEEK_MS = 7 * 24 * 3600_000;

/** For one test, the date stands still until `pass` moves it. Timers run as usual. */
export function useClock(start = new Date().toISOString()) {
  const realNow = Date.now;
  let now = Date.parse(start);
  Date.now = () => now;
  afterTest(() => (Date.now = realNow));
  return { pass: (ms) => (now += ms) };
}
