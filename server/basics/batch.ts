import { performance, setTimeout } from './real-time.js';

/** Runs `flush` soon after the first request, and then at most once in each gap. */
export class Batch {
  private timer: NodeJS.Timeout | undefined;
  private flushedAt = -Infinity;

  constructor(private readonly flush: () => void) {}

  request(gapMs: number): void {
    this.timer ??= setTimeout(
      () => {
        this.timer = undefined;
        this.flushedAt = performance.now();
        this.flush();
      },
      Math.max(0, this.flushedAt + gapMs - performance.now()),
    ).unref();
  }
}
