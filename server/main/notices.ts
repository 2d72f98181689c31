import type { Logger } from 'pino';
import { StoreAway, type Explain } from '../basics/failures.js';
import { time } from '../basics/time.js';
import type { Classes } from '../classes/classes.js';
import { eraseClass, readNotice } from '../classes/directory.js';
import type { Store } from '../store/store.js';

interface Parts {
  readonly store: Store;
  readonly classes: Classes;
  readonly log: Logger;
  readonly explain: Explain;
}

const GAP_MS = 1000;
const AT_ONCE = 100;

/** Follows up what `mazecast classes` has done from another process: it tells open sockets, finishes a deletion, and logs it. */
export class Notices {
  private timer: NodeJS.Timeout | undefined;
  private working: Promise<void> | undefined;

  constructor(private readonly parts: Parts) {}

  start(): void {
    const look = (): void => {
      this.working ??= this.takeAll()
        .catch((error: unknown) => {
          // An outage is logged by the requests that it fails.
          if (!(error instanceof StoreAway)) this.parts.explain(error);
        })
        .finally(() => (this.working = undefined));
    };
    this.timer = time.setInterval(look, GAP_MS).unref();
  }

  async stop(): Promise<void> {
    time.clearInterval(this.timer);
    await this.working;
  }

  private async takeAll(): Promise<void> {
    const { store, classes, log } = this.parts;
    for (const name of await store.idleSince(1, AT_ONCE)) {
      const notice = readNotice(name);
      if (!notice) continue;
      const { code, what } = notice;
      await classes.useIfReadable(code, async (liveClass) => {
        await liveClass?.journal.sync();
        if (what !== 'deleted') return;
        await (liveClass?.journal.isRemoved === false
          ? classes.delete(liveClass)
          : eraseClass(store, code));
      });
      await store.clearLastUse(name);
      log.info(
        { class: code, by: 'operator' },
        what === 'deleted' ? 'class deleted' : 'secret link replaced',
      );
    }
  }
}
