import { accept, refuse } from '@mazecast/shared/basics/result';
import { lacking } from '@mazecast/shared/games/game-set';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Caller } from '../../basics/caller.js';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { hashOf } from '../../basics/secrets.js';
import { time } from '../../basics/time.js';
import type { Runners } from '../../runners/runners.js';
import type { Store } from '../../store/store.js';
import type { Classes } from '../classes.js';
import type { LiveClass } from '../live-class.js';
import { identify, isStaff, type Identity } from '../permissions.js';
import { LiveTerminal } from './live-terminal.js';
import { findVisible, jobFor, NO_HAND_IN, readResult } from './stored.js';
import { TerminalCast, type CastParts } from './terminal-cast.js';

interface Parts extends CastParts {
  readonly store: Store;
  readonly classes: Classes;
  readonly runners: Runners;
  readonly guard: Guard;
}

interface Held {
  readonly terminal: LiveTerminal;
  readonly request: Request<'run'>;
  readonly liveClass: LiveClass;
  readonly letGo: () => void;
}

const GAP_MS = 1000;
/** A client that was away may still come for the end. */
const KEPT_MS = 60_000;
const NO_RUNNER = refuse('busy', 'No runner is there just now, so no program can be played.');
const LOST = refuse(
  'not-found',
  'The run has ended with the connection, or with a restart of the server. Play it again.',
);
const ALL_BUSY = refuse(
  'busy',
  `This class is playing ${SIZES.classTerminals} programs, which is the most. Try again soon.`,
);

/** The hand-ins that are being played on this node. Whoever holds a key has one at a time. */
export class Terminals {
  private readonly held = new Map<string, Held>();
  private readonly timer = time.setInterval(() => this.keepLimits(), GAP_MS).unref();

  constructor(private readonly parts: Parts) {}

  get size(): number {
    return this.open().length;
  }

  /** Begins the run, or finds it again. */
  async run(
    { account }: Caller,
    liveClass: LiveClass,
    viewer: Identity,
    request: Request<'run'>,
    shareUrl: string,
  ): Promise<Answer<LiveTerminal>> {
    const { store, classes, runners, guard } = this.parts;
    const holder = hashOf(request.key);
    const repeated = (): LiveTerminal | undefined => {
      const known = this.held.get(holder);
      return known?.request.requestId === request.requestId ? known.terminal : undefined;
    };
    const known = repeated();
    if (known) return accept(known);
    if (request.from !== undefined) return LOST;

    const { handIn } = findVisible(liveClass.state, request.handIn, viewer) ?? {};
    if (!handIn) return NO_HAND_IN;
    if (!this.parts.gameSet.findRuleset(handIn.ruleset)) return lacking(handIn.ruleset);
    const tooFast = guard.refuseTerminal(holder);
    if (tooFast) return tooFast;
    const job = await jobFor(this.parts, liveClass.state, handIn);
    if (!job) return NO_HAND_IN;
    const result = request.rule === undefined ? undefined : await readResult(store, handIn.verdict);
    const floors = result?.report.rules.find(({ id }) => id === request.rule)?.evidence?.floors;
    if (request.rule !== undefined && !floors)
      return refuse('not-found', `The verdict has no level for the rule "${request.rule}".`);
    if ((await runners.list()).length === 0) return NO_RUNNER;

    const overtaken = repeated();
    if (overtaken) return accept(overtaken);
    this.drop(holder, 'The program was stopped, because you have begun another run.');
    if (this.open().filter((each) => each.liveClass === liveClass).length >= SIZES.classTerminals)
      return ALL_BUSY;
    const caller = { account: guard.openAccount(account.address), credential: request.key };
    const terminal = new LiveTerminal({
      ruleset: handIn.ruleset,
      shareUrl,
      isPaused: () => liveClass.state.settings.paused && !isStaff(viewer),
      open: (onNews) => runners.openTerminal({ ...job, floors }, onNews),
      cast: isStaff(viewer)
        ? undefined
        : (tell) => new TerminalCast(this.parts, liveClass, caller, tell),
    });
    this.held.set(holder, { terminal, request, liveClass, letGo: classes.follow(liveClass) });
    return accept(terminal);
  }

  async close(): Promise<void> {
    time.clearInterval(this.timer);
    const why = 'The program was stopped, because the server is shutting down.';
    await Promise.all(this.open().map(({ terminal }) => terminal.end(why)));
  }

  private open(): Held[] {
    return [...this.held.values()].filter(({ terminal }) => terminal.endedAt === undefined);
  }

  private keepLimits(): void {
    for (const [holder, { terminal, request, liveClass }] of this.held) {
      const { state, journal } = liveClass;
      const isOver = Date.now() - (terminal.endedAt ?? Infinity) > KEPT_MS;
      if (isOver || state.isDeleted || journal.isRemoved || !identify(state, request.key))
        this.drop(holder, 'The program was stopped, because you are no longer in this class.');
      else terminal.keepLimits();
    }
  }

  private drop(holder: string, why: string): void {
    const held = this.held.get(holder);
    this.held.delete(holder);
    void held?.terminal.end(why).finally(held.letGo);
  }
}
