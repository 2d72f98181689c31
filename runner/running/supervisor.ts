import { spawnSync } from 'node:child_process';
import { atLatestOnExit } from '../basics/clean-up.js';
import { isRunning } from '../basics/system.js';
import { hasSandbox } from './bubblewrap.js';
import {
  HAS_PROC,
  isAtWork,
  kill,
  killStrays,
  namelessFilesOf,
  pagesOf,
  treeOf,
  usageOf,
} from './processes.js';
import { MOST_PROCESSES, type Setting } from './sandbox.js';

/** For one answer of a program, or for a whole build. */
export interface Limits {
  readonly seconds: number;
  readonly cpuSeconds: number;
  /** It gets no overtime once it has had so long on a core. */
  readonly overtimeCpuSeconds?: number;
}

export const TURN_LIMITS: Limits = { seconds: 10, cpuSeconds: 2.5 };
export const FLOODING = 'printed without end';
export const TOO_MANY_PROCESSES = `started more than ${MOST_PROCESSES} processes`;

const USAGE_GAP_MS = 25;
/** Looking for new processes and files costs far more than measuring the known ones. */
const MEASURES_FOR_SEARCH = 4;
/** A program that is starved by its neighbours gets up to this many times as long. */
const OVERTIME_FACTOR = 6;
/** A program that has just answered or exited is idle too, and that takes a moment to show. */
const IDLE_GRACE_MS = 1000;

/** A process that has just been started, as the leader of its own group. */
interface Supervised {
  /** Undefined if it could not be started. */
  readonly pid?: number | undefined;
}

/** Holds a program and all that it starts to their limits, and kills them, at the latest when this process exits. */
export class Supervisor {
  /** Why it was killed, as in "used more than 1024 MB of memory". */
  excess: string | undefined;
  hasExited = false;
  /** As last measured. */
  cpuMs = 0;
  readonly kill = atLatestOnExit(() => this.killFamily());
  private readonly watch: NodeJS.Timeout | undefined;
  private onNews: (() => void) | undefined;
  private lastAtWork = -Infinity;
  private wokenAt = 0;
  private measures = 0;
  private known = { tree: [] as number[], inMemory: 0, onDisk: 0 };

  constructor(
    private readonly child: Supervised,
    private readonly terms: Pick<Setting, 'megabytes' | 'scratch' | 'disk'>,
  ) {
    const { megabytes } = terms;
    if (megabytes !== undefined)
      this.watch = setInterval(() => this.measure(megabytes), USAGE_GAP_MS);
  }

  /** Settles when `isOver` holds or there is an `excess`, and gives false if the time runs out first. */
  async waitFor(isOver: () => boolean, limits: Limits): Promise<boolean> {
    const { seconds, cpuSeconds, overtimeCpuSeconds = cpuSeconds } = limits;
    const [startedAt, cpuBefore] = [performance.now(), this.cpuMs];
    for (;;) {
      // Taken before the output is read, so that an answer which is already there is never late.
      const waitedMs = performance.now() - startedAt;
      const quietMs = Math.min(waitedMs, performance.now() - this.wokenAt);
      await this.news(Math.min(USAGE_GAP_MS, 1 + quietMs / 2));
      const cpuUsed = (this.cpuMs - cpuBefore) / 1000;
      if (cpuUsed > cpuSeconds) this.killFor('hung in what looks like an endless loop');
      if (this.excess !== undefined || isOver()) return true;
      const timeUsed = waitedMs / (seconds * 1000);
      const mayGoOn = timeUsed <= OVERTIME_FACTOR && cpuUsed < overtimeCpuSeconds;
      if (timeUsed > 1 && !(mayGoOn && this.isStarved())) return false;
    }
  }

  /** Settles at the next `wake`, or after `ms`, and not before the output that has come is read. */
  news(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = ms === undefined ? undefined : setTimeout(() => this.onNews?.(), ms);
      this.onNews = () => {
        clearTimeout(timer);
        this.onNews = undefined;
        setImmediate(resolve);
      };
    });
  }

  /** For whenever the program has printed something. */
  wake(): void {
    this.wokenAt = performance.now();
    this.onNews?.();
  }

  noteExit(): void {
    this.hasExited = true;
    clearInterval(this.watch);
    this.wake();
  }

  killFor(excess: string): void {
    this.excess ??= excess;
    this.kill();
    this.wake();
  }

  private tree(most: number): number[] {
    const { pid } = this.child;
    return pid === undefined || this.hasExited ? [] : treeOf(pid, most);
  }

  private measure(megabytes: number): void {
    // At the first measure, the sandbox may still be starting.
    const isSearch = this.measures++ % MEASURES_FOR_SEARCH === 1;
    if (isSearch) {
      const tree = HAS_PROC ? this.tree(MOST_PROCESSES) : [];
      if (tree.length > MOST_PROCESSES) return this.killFor(TOO_MANY_PROCESSES);
      this.known = { tree, ...namelessFilesOf(tree) };
    }
    const { tree, inMemory, onDisk } = this.known;
    const { cpuMs, bytes } = usageOf(tree);
    this.cpuMs = cpuMs;
    const most = megabytes * 1024 * 1024;
    if (bytes + inMemory > most) {
      const { own, shared } = pagesOf(tree);
      // A file in memory that is mapped is among the shared pages too.
      if (own + Math.max(shared, inMemory) > most)
        return this.killFor(`used more than ${megabytes} MB of memory`);
    }
    const { disk } = this.terms;
    if (isSearch) disk?.measure(onDisk);
    if (disk?.excess !== undefined) this.killFor(disk.excess);
  }

  private isStarved(): boolean {
    const now = performance.now();
    if (HAS_PROC && this.watch && isAtWork(this.tree(MOST_PROCESSES))) this.lastAtWork = now;
    return now - this.lastAtWork < IDLE_GRACE_MS;
  }

  private killFamily(): void {
    clearInterval(this.watch);
    const [{ pid }, { scratch }] = [this.child, this.terms];
    if (!pid) return;
    if (process.platform === 'win32') {
      // Windows has no process groups, and soon gives the id of a process that has ended to another.
      if (!this.hasExited && isRunning(pid)) spawnSync('taskkill', ['/t', '/f', '/pid', `${pid}`]);
      return;
    }
    kill([-pid, ...this.tree(10_000)]);
    // In the sandbox, the kernel ends whatever is left.
    if (scratch !== undefined && !hasSandbox()) killStrays(scratch);
  }
}
