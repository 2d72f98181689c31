import { time } from './time.js';

/** Runs `flush` soon after the first request, and then at most once in each gap. */
export class Batch {
  private timer: NodeJS.Timeout | undefined;
  private flushedAt = -Infinity;

  constructor(private readonly flush: () => void) {}

  request(gapMs: number): void {
    this.timer ??= time
      .setTimeout(
        () => {
          this.timer = undefined;
          this.flushedAt = time.now();
          this.flush();
        },
        Math.max(0, this.flushedAt + gapMs - time.now()),
      )
      .unref();
  }
}
