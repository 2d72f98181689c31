import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { sep } from 'node:path';
import { createInterface } from 'node:readline';
import { Transform } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { crashOf } from './breakdowns.js';
import { BUSY_MACHINE_FACTOR, measure, MOST_PROCESSES } from './caps.js';
import { atLatestOnExit } from './clean-up.js';
import { HAS_PROC, isAtWork, kill, treeOf } from './processes.js';
import { TURN_LIMITS } from './terminal.js';
import type { Setting } from './terminal.js';

const WIND_DOWN_MS = 500;
/** Far more than a whole game's answers. It stops a program that prints in an endless loop. */
const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;
const KEPT_NOTES = 2000;
const USAGE_GAP_MS = 50;

/** A line for the shell, which runs with the user's rights, or a confined program, which is also held to caps. */
export type BotCommand = string | Confined;

interface Confined extends Setting {
  readonly onNotes: ((text: string) => void) | undefined;
  /** Where its copy lies. That path would only clutter a stack trace. */
  readonly folder: string;
}

export type Heard =
  | { readonly line: string }
  | { readonly silence: 'late' }
  /** `how` is as in "crashed with a segmentation fault". */
  | { readonly silence: 'ended'; readonly how: string | undefined }
  /** As in "printed without end". */
  | { readonly excess: string };

/** One run of a bot's program, on pipes. */
export class BotProcess {
  /** The end of its standard error, where the user does not see that. */
  notes = '';
  private readonly child;
  private readonly closed;
  private readonly lines;
  private readonly kill = atLatestOnExit(() => this.killFamily());
  private readonly watch: NodeJS.Timeout | undefined;
  private excess: string | undefined;
  private cpuMs = 0;

  constructor(command: BotCommand) {
    // In a process group of its own, so that whatever it starts can be stopped with it.
    const detached = process.platform !== 'win32';
    if (typeof command === 'string') {
      this.child = spawn(command, { shell: true, stdio: ['pipe', 'pipe', 'inherit'], detached });
    } else {
      const { cwd, env, onNotes, folder } = command;
      const [file = '', ...args] = command.command;
      this.child = spawn(file, args, { cwd, env, detached });
      this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
        const plain = text
          .replaceAll(folder + sep, '')
          .replaceAll('\t', '  ')
          .replaceAll('\r', '');
        if (onNotes) onNotes(plain);
        else this.notes = (this.notes + plain).slice(-KEPT_NOTES);
      });
      if (HAS_PROC) this.watch = setInterval(() => this.checkCaps(), USAGE_GAP_MS);
    }
    const { child } = this;
    this.closed = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
    // A program that has exited is noticed by its output ending.
    child.stdin.on('error', () => undefined);
    const input = child.stdout.pipe(this.cutOffAfter(MOST_OUTPUT_BYTES));
    this.lines = createInterface({ input, crlfDelay: Infinity })[Symbol.asyncIterator]();
  }

  tell(text: string): void {
    this.child.stdin.write(`${text}\n`);
  }

  async hear(limitMs: number): Promise<Heard> {
    const [next, cpuBefore] = [this.lines.next(), this.cpuMs];
    let read = await within(limitMs, next);
    const until = performance.now() + (BUSY_MACHINE_FACTOR - 1) * limitMs;
    while (!read && performance.now() < until && this.isStarved(cpuBefore + limitMs))
      read = await within(USAGE_GAP_MS, next);
    if (this.excess !== undefined) return { excess: this.excess };
    if (!read) return { silence: 'late' };
    if (!read.done) return { line: read.value };
    // Its last words may still be on their way.
    await within(WIND_DOWN_MS, this.closed);
    return { silence: 'ended', how: this.howItEnded() };
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await within(WIND_DOWN_MS, this.closed);
    this.kill();
  }

  private howItEnded(): string | undefined {
    const { exitCode, signalCode } = this.child;
    const signal = signalCode ? constants.signals[signalCode] : undefined;
    const crash = crashOf(exitCode ?? 0, signal, this.notes);
    return crash?.what ?? (exitCode ? `exited with status ${exitCode}` : undefined);
  }

  /** Others who share the machine must not cost it a game, so it may go on until it has had its time on a core. */
  private isStarved(mostCpuMs: number): boolean {
    const { pid } = this.child;
    if (!this.watch || pid === undefined) return false;
    this.checkCaps();
    return this.cpuMs < mostCpuMs && isAtWork(treeOf(pid, MOST_PROCESSES));
  }

  private checkCaps(): void {
    const { pid } = this.child;
    if (pid === undefined || this.excess !== undefined) return;
    const { cpuMs, excess } = measure(pid, TURN_LIMITS.megabytes);
    [this.cpuMs, this.excess] = [cpuMs, excess];
    if (excess !== undefined) this.killProcesses();
  }

  private killFamily(): void {
    clearInterval(this.watch);
    this.killProcesses();
    this.child.stdout.destroy();
    this.child.stderr?.destroy();
  }

  private killProcesses(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (process.platform === 'win32' || pid === undefined) return void this.child.kill();
    const isRunning = exitCode === null && signalCode === null;
    kill([-pid, ...(isRunning && HAS_PROC ? treeOf(pid, 10_000) : [])]);
  }

  private cutOffAfter(bytes: number): Transform {
    let left = bytes;
    const cutter = new Transform({
      transform: (chunk: Buffer, _encoding, next) => {
        left -= chunk.length;
        if (left >= 0) return next(null, chunk);
        this.excess ??= 'printed without end';
        cutter.push(null);
      },
    });
    return cutter;
  }
}

/** Undefined if the time runs out first. */
async function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  // Timers run before pipes are read, and an answer that is already there is not late.
  const late = new Promise((resolve) => (timer = setTimeout(resolve, ms))).then(() =>
    nextTurn(undefined),
  );
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
