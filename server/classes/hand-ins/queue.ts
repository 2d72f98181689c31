import type { Logger } from 'pino';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { HandInDetail } from '@mazecast/shared/protocol/hand-ins';
import type { RunnerFacts } from '@mazecast/shared/protocol/jobs';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { Explain } from '../../basics/failures.js';
import type { Metrics } from '../../basics/metrics.js';
import { time } from '../../basics/time.js';
import type { CheckStanding, Runners } from '../../runners/runners.js';
import { QUEUE_LOG, type Store } from '../../store/store.js';
import type { Classes } from '../classes.js';
import type { LiveClass } from '../live-class.js';
import type { HandIn } from '../state/hand-in-state.js';
import { inFairOrder, jobIdOf, waitingIn, type Waiting } from './order.js';
import { jobFor } from './stored.js';
import { settle } from './verdicts.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly classes: Classes;
  readonly runners: Runners;
  readonly metrics: Metrics;
  readonly log: Logger;
  readonly explain: Explain;
}

const GAP_MS = 1000;
/** The time of the last use by which a class with waiting hand-ins is found. A notice has 0. */
const FLAG_TIME = 1;
const MOST_CLASSES = 10_000;

/**
 * Keeps the runners busy with whatever the classes' logs say is waiting. It holds nothing that is not in the store,
 * so any node may do this, and a crash loses nothing.
 */
export class HandInQueue {
  /** As of the last pass. */
  runners: readonly RunnerFacts[] = [];
  private checks: ReadonlyMap<string, CheckStanding> = new Map();
  private places = new Map<string, number>();
  private readonly passes = new TaskQueue();
  private nextPass: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: Parts) {}

  get waiting(): number {
    return this.places.size;
  }

  get running(): number {
    return [...this.checks.keys()].filter((job) => this.isRunning(job)).length;
  }

  async start(): Promise<void> {
    const { runners, explain } = this.parts;
    const wake = (): void => void this.pass().catch(explain);
    runners.onChange = wake;
    this.timer = time.setInterval(wake, GAP_MS).unref();
    await this.pass().catch(explain);
  }

  async stop(): Promise<void> {
    time.clearInterval(this.timer);
    this.parts.runners.onChange = undefined;
    await this.passes.run(() => Promise.resolve());
  }

  /** For after each entry that makes a hand-in wait. */
  async flag(code: string): Promise<void> {
    const { store, explain } = this.parts;
    // Only a log is copied to another store, and its last use with it.
    await store.append(QUEUE_LOG + code, 0, ['{}']);
    await store.setLastUse(QUEUE_LOG + code, { activeAt: FLAG_TIME, listed: false });
    await this.pass().catch(explain);
  }

  isTaken(code: string, handIn: HandIn): boolean {
    return this.isRunning(jobIdOf(code, handIn));
  }

  /** Of one that waits for its verdict. */
  async standingOf(
    code: string,
    handIn: HandIn,
  ): Promise<Omit<HandInDetail, 'id' | 'ruleset' | 'at'>> {
    const job = jobIdOf(code, handIn);
    // Another node has accepted it, or a crash has come between its entry and the flag.
    if (!this.places.has(job) && !this.checks.has(job)) await this.flag(code);
    const hasRunner = this.runners.length > 0;
    return this.isRunning(job)
      ? { state: 'running', hasRunner, soFar: this.checks.get(job)?.soFar ?? [] }
      : { state: 'queued', hasRunner, place: this.places.get(job) ?? 1 };
  }

  private isRunning(job: string): boolean {
    return this.runners.length > 0 && (this.checks.get(job)?.state ?? 'waiting') !== 'waiting';
  }

  /** Callers that come before it has begun share it. */
  private pass(): Promise<void> {
    return (this.nextPass ??= this.passes.run(() => {
      this.nextPass = undefined;
      return this.reconcile();
    }));
  }

  /** The checks are read before the classes. A check that is gone by then has its verdict in what is read next. */
  private async reconcile(): Promise<void> {
    const { store, classes, runners } = this.parts;
    const [present, checks] = await Promise.all([runners.list(), runners.checks()]);
    const flags = await store.idleSince(FLAG_TIME + 1, MOST_CLASSES);
    const byClass: Waiting[][] = [];
    for (const flag of flags.filter((name) => name.startsWith(QUEUE_LOG))) {
      const code = flag.slice(QUEUE_LOG.length);
      byClass.push(await classes.useIfReadable(code, (found) => this.collect(code, found, checks)));
    }
    const wanted = new Set(byClass.flat().map(({ job }) => job));
    for (const job of checks.keys()) if (!wanted.has(job)) await runners.removeCheck(job);

    const isOffered = ({ job }: Waiting): boolean => checks.has(job);
    const offered = byClass.flat().filter(isOffered);
    const queued = inFairOrder(byClass, isOffered);
    await this.offer(
      queued,
      offered,
      present.reduce((sum, each) => sum + each.checks, 0),
    );
    [this.runners, this.checks] = [present, await runners.checks()];
    const rest = [...offered, ...queued].filter(({ job }) => !this.isRunning(job));
    this.places = new Map(rest.map(({ job }, index) => [job, index + 1]));
  }

  /** Stores the results that have come, and gives what still waits. */
  private async collect(
    code: string,
    liveClass: LiveClass | undefined,
    checks: ReadonlyMap<string, CheckStanding>,
  ): Promise<Waiting[]> {
    const { gameSet, store, runners, metrics, log } = this.parts;
    if (!liveClass) return store.remove(QUEUE_LOG + code).then(() => []);
    for (const { job, handIn } of waitingIn(code, liveClass.state)) {
      if (checks.get(job)?.state !== 'over') continue;
      const result = await runners.resultOf(job);
      const outcome = await settle(gameSet, liveClass, handIn, result);
      if (outcome) metrics.checks.inc({ outcome });
      if (outcome === 'fault')
        log.warn({ class: code, handIn: handIn.id, cause: result?.report.problem }, 'check failed');
    }
    if (waitingIn(code, liveClass.state).length === 0) {
      await store.clearLastUse(QUEUE_LOG + code);
      // One may have come, and set the flag, just before that.
      await liveClass.journal.sync();
      if (waitingIn(code, liveClass.state).length > 0)
        await store.setLastUse(QUEUE_LOG + code, { activeAt: FLAG_TIME, listed: false });
    }
    // One whose game is not loaded waits until it is.
    return waitingIn(code, liveClass.state).filter(({ handIn }) =>
      gameSet.findReferee(handIn.ruleset),
    );
  }

  /** Runners get no more than they can begin, so the order stays ours. A student has one of them at a time. */
  private async offer(queued: readonly Waiting[], offered: readonly Waiting[], room: number) {
    const { gameSet, classes, runners } = this.parts;
    const busy = offered.map(({ owner }) => owner);
    for (const { code, state, owner, handIn, job: id } of queued) {
      if (busy.length >= room) return;
      if (busy.includes(owner) || (handIn.waiting?.notBefore ?? 0) > Date.now()) continue;
      const job = await jobFor(this.parts, state, handIn);
      if (job) await runners.addCheck(id, job);
      else await classes.use(code, (found) => found && settle(gameSet, found, handIn, undefined));
      busy.push(owner);
    }
  }
}
