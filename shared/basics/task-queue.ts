/**
 * Runs tasks one after another, in the order given. A task that fails does not stop the next.
 * Every game has one, and `p-limit` would take a kilobyte more for each.
 */
export class TaskQueue {
  private last: Promise<unknown> = Promise.resolve();

  run<Value>(task: () => Promise<Value>): Promise<Value> {
    const result = this.last.then(task);
    this.last = result.then(ignore, ignore);
    return result;
  }
}

function ignore(): void {
  // The caller gets the outcome. The queue only waits for it.
}
