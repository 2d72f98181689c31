import { time } from '../../basics/time.js';

/** Visits each item once in a period. They take turns in groups, so that a hall is not visited in one go. */
export class Rounds<Item> {
  private readonly groups: Set<Item>[];
  private readonly timer;
  private added = 0;

  constructor(periodMs: number, groups: number, visit: (item: Item) => void) {
    this.groups = Array.from({ length: groups }, () => new Set<Item>());
    let steps = 0;
    const step = (): void => this.groups[steps++ % groups]?.forEach((item) => visit(item));
    this.timer = time.setInterval(step, periodMs / groups).unref();
  }

  add(item: Item): void {
    this.groups[this.added++ % this.groups.length]?.add(item);
  }

  delete(item: Item): void {
    this.groups.some((group) => group.delete(item));
  }

  stop(): void {
    time.clearInterval(this.timer);
  }
}
