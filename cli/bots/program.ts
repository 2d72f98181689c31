import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Transform } from 'node:stream';
import type { GameView } from '@mazecast/shared/engine/scene';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import type { GameTerms, RefusedKey } from '../play/game-handle.js';
import { Forfeit } from './bot.js';
import type { Bot } from './bot.js';

/** Added to the limit of the first move, for an interpreter or a virtual machine to start. */
const START_UP_MS = 5000;
const WIND_DOWN_MS = 500;
/** Far more than a whole game's answers. It stops a program that prints in an endless loop. */
const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;

const running = new Set<ProgramBot>();
process.on('exit', () => running.forEach((bot) => bot.kill()));

/** The user's own program: one process for each game, one JSON line in, one JSON line out. */
export class ProgramBot implements Bot {
  private readonly child;
  private readonly exited;
  private readonly lines;
  private grace = START_UP_MS;

  constructor(
    command: string,
    private readonly moveMs: number,
    private readonly terms: GameTerms,
  ) {
    // In a process group of its own, so that whatever the shell starts can be stopped with it.
    this.child = spawn(command, {
      shell: true,
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: process.platform !== 'win32',
    });
    this.exited = once(this.child, 'exit').catch(() => undefined);
    // A program that has exited is noticed by its output ending.
    this.child.stdin.on('error', () => undefined);
    this.lines = createInterface({ input: this.child.stdout.pipe(cutOffAfter(MOST_OUTPUT_BYTES)) })[
      Symbol.asyncIterator
    ]();
    running.add(this);
  }

  async choose(view: GameView, refused: RefusedKey | undefined): Promise<string> {
    this.tell(view, refused);
    const read = await within(this.moveMs + this.grace, this.lines.next());
    this.grace = 0;
    if (!read)
      throw new Forfeit(
        `The program took more than ${this.moveMs} ms at turn ${view.turn}. Does it flush its output?`,
      );
    if (read.done) throw new Forfeit(`The program stopped at turn ${view.turn}, with no answer.`);
    const answer = parseJsonObject(read.value);
    if (answer.ok && typeof answer.value.key === 'string') return answer.value.key.slice(0, 16);
    throw new Forfeit(
      `The program answered ${JSON.stringify(read.value.slice(0, 80))}, and not a line like {"key":"d"}.`,
    );
  }

  async finish(view: GameView): Promise<void> {
    this.tell(view, undefined);
    this.child.stdin.end();
    await within(WIND_DOWN_MS, this.exited);
    this.kill();
  }

  kill(): void {
    running.delete(this);
    this.child.stdout.destroy();
    try {
      if (process.platform === 'win32') this.child.kill();
      else if (this.child.pid) process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      // It has gone by itself.
    }
  }

  private tell(view: GameView, error: RefusedKey | undefined): void {
    this.child.stdin.write(`${JSON.stringify({ type: 'board', ...this.terms, ...view, error })}\n`);
  }
}

/** Undefined if the time runs out first. */
async function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

function cutOffAfter(bytes: number): Transform {
  let left = bytes;
  return new Transform({
    transform(chunk: Buffer, _encoding, next) {
      left -= chunk.length;
      if (left >= 0) next(null, chunk);
      else this.push(null);
    },
  });
}
