import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { spawn } from '@lydell/node-pty';
import type { IPty } from '@lydell/node-pty';
import type { Breakdown } from '@mazecast/shared/referee/program';
import { crashOf, stopped } from './breakdowns.js';
import { BUSY_MACHINE_FACTOR, measure, MOST_PROCESSES } from './caps.js';
import { atLatestOnExit } from './clean-up.js';
import { HAS_PROC, isAtWork, kill, killStrays, orElse, treeOf } from './processes.js';
import { confined, environmentOf, hasSandbox } from './sandbox.js';
import type { Confinement } from './sandbox.js';
import { Waiting } from './waiting.js';
import type { Patience } from './waiting.js';

export const SCREEN = { cols: 200, rows: 100 };

/** For one answer of a program, or for a whole build. */
export interface Limits {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

export const TURN_LIMITS: Limits = { seconds: 10, cpuSeconds: 2.5, megabytes: 1024 };

const OUTPUT_BYTES = 1024 * 1024;
const USAGE_GAP_MS = 25;
/** A longer gap between two looks means that the referee stood still, which is not the program's fault. */
const LONGEST_GAP_MS = 250;
/** A program that has just answered or exited is idle too, and that takes a moment to show. */
const IDLE_GRACE_MS = 1000;

export interface Output {
  /** As it was printed, escape codes included. */
  readonly text: string;
  readonly status?: number | undefined;
  /** The one that killed it, if any did. */
  readonly signal?: number | undefined;
  readonly breakdown?: Breakdown | undefined;
}

interface Size {
  readonly cols: number;
  readonly rows: number;
}

export interface Setting {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: Record<string, string | undefined>;
  readonly size?: Size | undefined;
  /** The folder by which processes that have left their family are found. */
  readonly scratch?: string;
  /** Gets each piece of output as it comes. */
  readonly echo?: (data: string | Buffer) => void;
}

/** For a stranger's code. */
export function confinedSetting(
  command: readonly string[],
  cwd: string,
  confinement: Confinement,
): Setting {
  return {
    command: confined(command, cwd, confinement),
    cwd,
    env: { ...environmentOf(confinement), TERM: 'xterm' },
    scratch: confinement.scratch,
  };
}

/** One program on a pseudo-terminal. Its input is never closed, since many programs then print for ever. */
export class Terminal {
  private readonly pty: IPty;
  private readonly waiting: Waiting;
  private readonly decoder = new StringDecoder();
  private readonly exited: Promise<void>;
  private readonly killAll: () => void;
  private text = '';
  private exit: { exitCode: number; signal?: number | undefined } | undefined;
  private wake: (() => void) | undefined;
  private usage = { at: 0, cpuMs: 0 };
  private lastAtWork = -Infinity;

  constructor(
    private readonly setting: Setting,
    public limits: Limits,
  ) {
    const { command, cwd, env, size = SCREEN } = setting;
    const [file = '', ...args] = command;
    this.pty = spawn(file, args, { ...size, name: env.TERM ?? 'xterm', cwd, env, encoding: null });
    this.waiting = new Waiting(this.pty.pid);
    this.usage.at = performance.now();
    this.killAll = atLatestOnExit(() => this.killFamily());
    this.pty.onData((data: string | Buffer) => {
      this.take(data);
      this.drain();
      this.wake?.();
    });
    this.exited = new Promise((resolve) =>
      this.pty.onExit((exit) => {
        this.exit = exit;
        this.wake?.();
        resolve();
      }),
    );
  }

  /** Types `input`, and gives what the program prints until it waits again, ends, or has to be stopped. */
  async answer(input: string, patience: Patience = {}): Promise<Output> {
    const cpuBefore = this.usage.cpuMs;
    let [waitedMs, lookedAt] = [0, performance.now()];
    this.waiting.begin(input, patience);
    if (input !== '' && !this.exit) this.pty.write(input);
    for (;;) {
      await this.nap(waitedMs);
      const now = performance.now();
      [waitedMs, lookedAt] = [waitedMs + Math.min(now - lookedAt, LONGEST_GAP_MS), now];
      if (this.exit) {
        const { exitCode: status, signal } = this.exit;
        const text = this.takeText();
        return { text, status, signal, breakdown: crashOf(status, signal, text) };
      }
      const breakdown = this.overLimit(waitedMs, cpuBefore);
      if (breakdown) {
        await this.stop();
        return { text: this.takeText(), breakdown };
      }
      if (!this.waiting.isOver(this.text)) continue;
      this.drain();
      return { text: this.takeText() };
    }
  }

  /** Settles when the program has printed or ended by itself, or `other` has settled. */
  async idle(other: Promise<unknown>): Promise<void> {
    if (this.text !== '' || this.exit) return;
    await Promise.race([other, new Promise<void>((resolve) => (this.wake = resolve))]);
  }

  /** For a key that must not wait its turn, such as Ctrl-C. */
  interrupt(key: string): void {
    if (!this.exit) this.pty.write(key);
  }

  resize({ cols, rows }: Size): void {
    if (!this.exit) orElse(undefined, () => this.pty.resize(cols, rows));
  }

  async stop(): Promise<void> {
    this.killAll();
    await this.exited;
  }

  private nap(waitedMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(USAGE_GAP_MS, 1 + waitedMs / 20));
      this.wake = () => {
        clearTimeout(timer);
        this.wake = undefined;
        setImmediate(resolve);
      };
    });
  }

  private overLimit(waitedMs: number, cpuBefore: number): Breakdown | undefined {
    const { seconds, cpuSeconds, megabytes } = this.limits;
    const now = performance.now();
    if (this.text.length > OUTPUT_BYTES) return stopped('printed without end');
    const timeUsed = waitedMs / (seconds * 1000);
    if (timeUsed > 1 && (timeUsed > BUSY_MACHINE_FACTOR || !this.isStarved()))
      return stopped(`hung for ${seconds} seconds`);
    if (!HAS_PROC || now - this.usage.at < USAGE_GAP_MS) return undefined;
    const { cpuMs, excess } = measure(this.pty.pid, megabytes);
    this.usage = { at: now, cpuMs };
    if (excess !== undefined) return stopped(excess);
    return cpuMs - cpuBefore > cpuSeconds * 1000
      ? stopped('hung in what looks like an endless loop')
      : undefined;
  }

  private isStarved(): boolean {
    const now = performance.now();
    if (HAS_PROC && isAtWork(treeOf(this.pty.pid, MOST_PROCESSES))) this.lastAtWork = now;
    return now - this.lastAtWork < IDLE_GRACE_MS;
  }

  private take(data: string | Buffer): void {
    this.setting.echo?.(data);
    if (this.text.length <= OUTPUT_BYTES)
      this.text += typeof data === 'string' ? data : this.decoder.write(data);
  }

  private takeText(): string {
    const { text } = this;
    this.text = '';
    return text;
  }

  /** The kernel hands output over a moment after it was printed. A read makes it do so now. */
  private drain(): void {
    const { fd } = this.pty as { fd?: number };
    if (!HAS_PROC || fd === undefined || !(this.pty as { _readable?: boolean })._readable) return;
    try {
      for (let length; this.text.length <= OUTPUT_BYTES && (length = readSync(fd, chunk)) > 0;)
        this.take(Buffer.from(chunk.subarray(0, length)));
    } catch {
      // There is no more just now, or the program has gone.
    }
  }

  private killFamily(): void {
    const { pid } = this.pty;
    if (process.platform === 'win32') return this.exit ? undefined : this.pty.kill();
    kill([-pid, ...(this.exit ? [] : HAS_PROC ? treeOf(pid, 10_000) : [pid])]);
    // In the sandbox, the kernel ends whatever is left.
    const { scratch } = this.setting;
    if (scratch !== undefined && !hasSandbox()) killStrays(scratch);
  }
}

const chunk = Buffer.alloc(64 * 1024);
