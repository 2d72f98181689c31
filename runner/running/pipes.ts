import { spawn } from 'node:child_process';
import { sep } from 'node:path';
import { createInterface } from 'node:readline';
import { endingOf } from './breakdowns.js';
import { forCmd, spawnable } from './commands.js';
import type { Setting } from './sandbox.js';
import { FLOODING, Supervisor, TOO_MANY_PROCESSES } from './supervisor.js';

const WIND_DOWN = { seconds: 0.5, cpuSeconds: Infinity, overtimeCpuSeconds: 0 };
/** Far more than a whole game's answers. It stops a program that prints in an endless loop. */
const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;
const KEPT_NOTES = 2000;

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

/** One program on pipes, which is told lines and answers in lines. */
export class Pipes {
  /** The end of its standard error, where the user does not see that. */
  notes = '';
  private readonly child;
  private readonly supervisor: Supervisor;
  private readonly lines;
  private isClosed = false;

  constructor(command: BotCommand) {
    const detached = process.platform !== 'win32';
    if (typeof command === 'string') {
      const line = process.platform === 'win32' ? forCmd(command) : command;
      this.child = spawn(line, { shell: true, stdio: ['pipe', 'pipe', 'inherit'], detached });
      this.supervisor = new Supervisor(this.child, {});
    } else {
      const { cwd, env, megabytes, disk, onNotes, folder } = command;
      const { file, args } = spawnable(command.command, cwd);
      const windowsVerbatimArguments = typeof args === 'string';
      this.child = spawn(file, [args].flat(), { cwd, env, detached, windowsVerbatimArguments });
      // No strays are looked for, since the bot's other games run in the same folder.
      this.supervisor = new Supervisor(this.child, { megabytes, disk });
      this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
        const plain = text
          .replaceAll(folder + sep, '')
          .replaceAll('\t', '  ')
          .replaceAll('\r', '');
        if (onNotes) onNotes(plain);
        else this.notes = (this.notes + plain).slice(-KEPT_NOTES);
      });
    }
    this.listen();
    const input = this.child.stdout;
    this.lines = createInterface({ input, crlfDelay: Infinity })[Symbol.asyncIterator]();
  }

  tell(text: string): void {
    this.child.stdin.write(`${text}\n`);
  }

  /** Others who share the machine must not cost it a game, so it may go on until it has had its time on a core. */
  async hear(limitMs: number): Promise<Heard> {
    const { supervisor } = this;
    const seconds = limitMs / 1000;
    let read: IteratorResult<string> | undefined;
    void this.lines.next().then((next) => {
      read = next;
      supervisor.wake();
    });
    const limits = { seconds, cpuSeconds: Infinity, overtimeCpuSeconds: seconds };
    await supervisor.waitFor(() => read !== undefined, limits);
    if (supervisor.excess !== undefined) return { excess: supervisor.excess };
    if (!read) return { silence: 'late' };
    if (!read.done) return { line: read.value };
    // Its last words may still be on their way.
    await supervisor.waitFor(() => this.isClosed, WIND_DOWN);
    const how = endingOf(this.child, this.notes);
    return how === TOO_MANY_PROCESSES ? { excess: how } : { silence: 'ended', how };
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await this.supervisor.waitFor(() => this.isClosed, WIND_DOWN);
    this.supervisor.kill();
    this.child.stdout.destroy();
    this.child.stderr?.destroy();
  }

  private listen(): void {
    const { child, supervisor } = this;
    // A program that has exited is noticed by its output ending.
    child.stdin.on('error', () => undefined);
    child.on('exit', () => supervisor.noteExit());
    for (const event of ['close', 'error'])
      child.on(event, () => {
        this.isClosed = true;
        supervisor.wake();
      });
    let bytes = 0;
    child.stdout.on('data', ({ length }: Buffer) => {
      if ((bytes += length) <= MOST_OUTPUT_BYTES) return;
      supervisor.killFor(FLOODING);
      child.stdout.destroy();
    });
  }
}
