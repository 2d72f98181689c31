import { promisify } from 'node:util';
import { time } from './real-time.js';

/** No event tells that fakes have been installed. */
const LOOK_MS = 10;

type Enqueue = (task: () => void) => void;

/** The part of the clock behind the fake timers of sinon, Jest and Vitest that queues ticks. */
interface FakeClock {
  nextTick: Enqueue;
  queueMicrotask: Enqueue;
  readonly _nextTick?: Enqueue;
  readonly _queueMicrotask?: Enqueue;
  runMicrotasks(): void;
}

const released = new WeakSet<Enqueue>();

/** The mocks of `node:test` keep no original that could be found afterwards. */
export function checkTimersAreReal(): void {
  if (promisify.custom in time.setTimeout) return;
  throw new Error(
    'Timers were mocked before mazecast/testing was imported, so its server cannot run. Import it first, and then mock them.',
  );
}

/**
 * Jest and sinon also hold back `process.nextTick` and `queueMicrotask`, without which no socket
 * works. This lets both through, until the function that it returns is called.
 */
export function keepTicksRunning(): () => void {
  releaseTicks();
  const timer = time.setInterval(releaseTicks, LOOK_MS).unref();
  return () => time.clearInterval(timer);
}

function releaseTicks(): void {
  const owners = [
    [process, 'nextTick'],
    [globalThis, 'queueMicrotask'],
  ] as const;
  for (const [owner, name] of owners) {
    const { clock } = Reflect.get(owner, name) as { clock?: FakeClock };
    const original = clock?.[`_${name}`];
    if (!clock || !original || released.has(clock[name])) continue;
    // The fake stays in place and passes calls on. Its library needs its notes on it to remove it.
    clock[name] = Object.assign(original.bind(undefined), clock[name]);
    released.add(clock[name]);
    clock.runMicrotasks();
  }
}
