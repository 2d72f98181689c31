// The kit runs inside a user's test, where fake timers may replace the globals of these names. Its
// server and clients would then wait for a clock that never moves. The date is left to the test.
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';
import { time } from '@mazecast/server/basics/time';

Object.assign(time, {
  // A fake `now` is put on the object itself, so the real one is still on its prototype.
  now: (Object.getPrototypeOf(performance) as typeof performance).now.bind(performance),
  setTimeout: original('setTimeout'),
  clearTimeout: original('clearTimeout'),
  setInterval: original('setInterval'),
  clearInterval: original('clearInterval'),
  setImmediate: original('setImmediate'),
} satisfies typeof time);

export { sleep, time } from '@mazecast/server/basics/time';

/** The fakes may be there before this file loads. Those of Vitest, Jest and sinon keep the original on their clock. */
function original<Name extends keyof typeof timers>(name: Name): (typeof timers)[Name] {
  const { clock } = timers[name] as { clock?: Record<string, (typeof timers)[Name]> };
  return clock?.[`_${name}`] ?? timers[name];
}
