import { CLOCK_GAP_MS } from '@mazecast/shared/protocol/constants';
import type { Host } from './host.js';

/** Two seconds, less the delay of a poor link at its best, which no clock can show. */
const LATE_MS = 1700;
/** With each reading, since two clocks never run quite alike. */
const DRIFT_MS = 0.2;

/** Finds out from the server's clock whether one connection's news arrives late, or not at all. */
export class LagMeter {
  /** Between the two clocks, when a reading came at its quickest. */
  private leastOffsetMs = Infinity;
  private cancelTimer: (() => void) | undefined;

  constructor(
    private readonly host: Host,
    private readonly found: (isBehind: boolean) => void,
  ) {}

  read(serverMs: number): void {
    const offsetMs = performance.now() - serverMs;
    this.leastOffsetMs = Math.min(offsetMs, this.leastOffsetMs + DRIFT_MS);
    const spareMs = LATE_MS - (offsetMs - this.leastOffsetMs);
    this.cancelTimer?.();
    this.cancelTimer = this.host.after(Math.max(0, CLOCK_GAP_MS + spareMs), () => this.found(true));
    this.found(spareMs < 0);
  }

  /** The next connection may be to another node, with another clock. */
  reset(): void {
    this.cancelTimer?.();
    this.leastOffsetMs = Infinity;
  }
}
