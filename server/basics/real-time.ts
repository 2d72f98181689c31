// The test kit runs the server inside a user's test, where fake timers may replace the globals of
// these names. The server would then wait for a clock that never moves. The date is left to the test.
import { performance as builtIn } from 'node:perf_hooks';
import timers from 'node:timers';

/** A fake `now` is put on the object itself, so the real one is still on its prototype. */
export const performance = {
  now: (Object.getPrototypeOf(builtIn) as typeof builtIn).now.bind(builtIn),
};

export const setTimeout = original('setTimeout');
export const clearTimeout = original('clearTimeout');
export const setInterval = original('setInterval');
export const clearInterval = original('clearInterval');
export const setImmediate = original('setImmediate');

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The fakes may be there before this file loads. Those of Vitest, Jest and sinon keep the original on their clock. */
function original<Name extends keyof typeof timers>(name: Name): (typeof timers)[Name] {
  const { clock } = timers[name] as { clock?: Record<string, (typeof timers)[Name]> };
  return clock?.[`_${name}`] ?? timers[name];
}
