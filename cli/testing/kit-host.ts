import type { Host } from '@mazecast/client/host';
import { time } from './real-time.js';

/** Half of the two seconds after which mocha gives up. */
const SLOW_MS = 1000;
/** A younger wait was left behind on purpose, and did not use up its test's time. */
const ABANDONED_MS = 200;

/** Time-outs, retries and reconnections go on while a test's own clock is fake. */
export const REAL_TIME_HOST: Host = {
  after(ms, action) {
    const timer = time.setTimeout(action, ms);
    return () => time.clearTimeout(timer);
  },
};

interface Wait {
  readonly since: number;
  readonly describe: () => string;
  readonly cancel: () => void;
}

/**
 * Says what a slow call waits for, before the test runner gives up without a reason. The call itself
 * goes on, because a test with a longer limit may be right to wait.
 */
export class ReportingHost implements Host {
  private readonly unreported = new Set<Wait>();

  after(ms: number, action: () => unknown): () => void {
    return REAL_TIME_HOST.after(ms, action);
  }

  beginWait(describe: () => string): () => void {
    const cancel = this.after(SLOW_MS, () => this.report(wait));
    const wait = { since: time.now(), describe, cancel };
    this.unreported.add(wait);
    return () => this.forget(wait);
  }

  /** A wait that began late in its test is cut short by the clean-up, before it counts as slow. */
  reportAbandoned(): void {
    for (const wait of this.unreported)
      if (time.now() - wait.since >= ABANDONED_MS) this.report(wait);
  }

  private report(wait: Wait): void {
    this.forget(wait);
    const ms = Math.round(time.now() - wait.since);
    // Not through `console`, since some suites fail a test that uses it.
    process.stderr.write(`mazecast: Still waiting after ${ms} ms for ${wait.describe()}\n`);
  }

  private forget(wait: Wait): void {
    wait.cancel();
    this.unreported.delete(wait);
  }
}
