import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn, type IPty } from '@lydell/node-pty';
import type { Breakdown } from '@mazecast/shared/referee/program';
import { isRunning, orElse } from '../basics/system.js';
import { crashOf, stopped } from './breakdowns.js';
import { spawnable } from './commands.js';
import { SCREEN } from './display.js';
import { HAS_PROC } from './processes.js';
import type { Setting } from './sandbox.js';
import { FLOODING, Supervisor, type Limits } from './supervisor.js';
import { Waiting, type Patience } from './waiting.js';

const OUTPUT_BYTES = 1024 * 1024;

export interface Output {
  /** As it was printed, escape codes included. */
  readonly text: string;
  readonly status?: number | undefined;
  /** The one that killed it, if any did. */
  readonly signal?: number | undefined;
  readonly breakdown?: Breakdown | undefined;
  /** The processor time that it has used since its last answer. */
  readonly cpuMs?: number;
}

interface Size {
  readonly cols: number;
  readonly rows: number;
}

interface TerminalSetting extends Setting {
  readonly size?: Size | undefined;
  /** Gets each piece of output as it comes. */
  readonly echo?: (data: string | Buffer) => void;
}

/** One program on a pseudo-terminal. Its input is never closed, since many programs then print for ever. */
export class Terminal {
  private readonly pty: IPty;
  private readonly waiting: Waiting;
  private readonly decoder = new StringDecoder();
  private readonly exited: Promise<void>;
  private readonly supervisor: Supervisor;
  private text = '';
  private toldCpuMs = 0;
  private exit: { exitCode: number; signal?: number | undefined } | undefined;

  constructor(
    private readonly setting: TerminalSetting,
    public limits: Limits,
  ) {
    const { command, cwd, env, size = SCREEN } = setting;
    const { file, args } = spawnable(command, cwd);
    this.pty = spawn(file, args, { ...size, name: env.TERM ?? 'xterm', cwd, env, encoding: null });
    this.waiting = new Waiting(this.pty.pid);
    this.supervisor = new Supervisor(this.pty, setting);
    this.pty.onData((data: string | Buffer) => {
      this.take(data);
      this.drain();
      this.supervisor.wake();
    });
    this.exited = new Promise((resolve) =>
      this.pty.onExit((exit) => {
        this.exit = exit;
        this.supervisor.noteExit();
        resolve();
      }),
    );
  }

  /** Types `input`, and gives what the program prints until it waits again, ends, or has to be stopped. */
  async answer(input: string, patience: Patience = {}): Promise<Output> {
    const { supervisor, limits } = this;
    this.waiting.begin(input, patience);
    if (input !== '' && !this.exit) this.pty.write(input);
    // Windows reports an exit a second late, and meanwhile the program only seems to be waiting.
    const isOver = (): boolean =>
      this.exit !== undefined || (this.waiting.isOver(this.text) && isRunning(this.pty.pid));
    if (!(await supervisor.waitFor(isOver, limits)))
      supervisor.killFor(`hung for ${limits.seconds} seconds`);
    const cpuMs = Math.max(0, supervisor.cpuMs - this.toldCpuMs);
    this.toldCpuMs += cpuMs;
    if (supervisor.excess !== undefined) {
      await this.exited;
      return { text: this.takeText(), breakdown: stopped(supervisor.excess), cpuMs };
    }
    if (!this.exit) this.drain();
    const text = this.takeText();
    if (!this.exit) return { text, cpuMs };
    const { exitCode: status, signal } = this.exit;
    return { text, status, signal, breakdown: crashOf(status, signal, text), cpuMs };
  }

  /** Settles when the program has printed or ended by itself, or `other` has settled. */
  async idle(other: Promise<unknown>): Promise<void> {
    if (this.text === '' && !this.exit) await Promise.race([other, this.supervisor.news()]);
  }

  /** For a key that must not wait its turn, such as Ctrl-C. */
  interrupt(key: string): void {
    if (!this.exit) this.pty.write(key);
  }

  resize({ cols, rows }: Size): void {
    if (!this.exit) orElse(undefined, () => this.pty.resize(cols, rows));
  }

  async stop(): Promise<void> {
    // On Windows, a program gets its id a moment after it was asked for.
    while (!this.exit && this.pty.pid === 0) await sleep(5);
    this.supervisor.kill();
    if (process.platform !== 'win32') return this.exited;
    while (!this.exit && isRunning(this.pty.pid)) await sleep(5);
  }

  private take(data: string | Buffer): void {
    this.setting.echo?.(data);
    if (this.text.length <= OUTPUT_BYTES)
      this.text += typeof data === 'string' ? data : this.decoder.write(data);
    if (this.text.length > OUTPUT_BYTES) this.supervisor.killFor(FLOODING);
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
}

const chunk = Buffer.alloc(64 * 1024);
