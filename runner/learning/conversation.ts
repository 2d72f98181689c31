import type { Level } from '@mazecast/shared/engine/level';
import type { BoardReader } from '@mazecast/shared/referee/board-reader';
import type { Shown } from '@mazecast/shared/referee/program';
import { pauseIn } from '@mazecast/shared/referee/words';
import type { Scratch } from '../files/scratch.js';
import { checkMachine } from '../running/breakdowns.js';
import { Display } from '../running/display.js';
import type { Setting } from '../running/sandbox.js';
import { TURN_LIMITS } from '../running/supervisor.js';
import { Terminal } from '../running/terminal.js';
import type { Patience } from '../running/waiting.js';

/** What is known of how a program talks. All its runs share it, and add to it. */
export class Manners {
  /** False for a program that takes each key as it is pressed. */
  needsEnter = true;
  /** True once it has been seen to wait for a key before it prints anything. */
  startsSilent = false;
  /** The last line of an ordinary turn. */
  prompt: string | undefined;
  /** Lines that sound like a pause, and have turned out to ask for a move. */
  readonly falsePauses = new Set<string>();
  /** The answers that it has given, the time spent waiting for them, and the part of that in which it used no processor. */
  readonly waited = { keys: 0, ms: 0, idleMs: 0 };

  constructor(readonly reader: BoardReader) {}
}

/** A line that is still there after so many presses of Enter is no pause. */
const MOST_PAUSES = 5;
/** A cold disk or a virus scanner can hold up a start for seconds. */
const SLOW_START_MS = 8000;
/** So much of a start may go on waiting for a core, and is no sign of a program that sleeps. */
const BUSY_START_MS = 400;

/** One run of a program, in which any text can be typed. */
export class Conversation {
  private readonly terminal: Terminal;
  private readonly display = new Display();

  constructor(
    setting: Setting,
    private readonly level: Level,
    private readonly manners: Manners,
    private readonly scratch: Scratch,
  ) {
    this.terminal = new Terminal(setting, TURN_LIMITS);
  }

  /** What it shows before anything is typed. */
  async begin(): Promise<Shown> {
    const { manners } = this;
    const { prompt, startsSilent } = manners;
    const first = await this.type('', {
      prompt,
      ...(!startsSilent && { giveUpMs: SLOW_START_MS }),
    });
    manners.startsSilent ||= !first.rows && first.text === '' && !first.hasExited;
    return first;
  }

  async type(input: string, patience: Patience = { prompt: this.manners.prompt }): Promise<Shown> {
    const { reader, waited } = this.manners;
    const startedAt = performance.now();
    const output = await this.terminal.answer(input, patience);
    checkMachine(output);
    const { text, status, breakdown, cpuMs = 0 } = output;
    const ms = performance.now() - startedAt;
    waited.idleMs += input === '' ? Math.max(0, ms - cpuMs - BUSY_START_MS) : ms - cpuMs;
    if (input !== '') [waited.keys, waited.ms] = [waited.keys + 1, waited.ms + ms];

    const lines = await this.display.linesOf(text, input);
    const board = reader.read(lines, this.level.floors);
    const kept = (board ? board.rest.toSpliced(board.top, 0, ...board.beside) : lines)
      .filter((line) => line.trim() !== '')
      .map((line) => this.scratch.withoutFolder(line))
      .join('\n');
    const hasExited = status !== undefined;
    return { rows: board?.rows, drawn: board?.drawn, text: kept, hasExited, breakdown, cpuMs };
  }

  /** A key, and whatever pauses follow it. */
  async press(key: string): Promise<Shown> {
    return this.passPauses(await this.type(this.entered(key)));
  }

  /** Presses Enter for as long as the program asks for that, and gives all that it showed as one turn. */
  async passPauses(first: Shown): Promise<Shown> {
    let [all, last] = [first, first];
    for (let pauses = 0; ; pauses++) {
      const pause = last.hasExited || last.breakdown ? undefined : pauseIn(last.text);
      if (pause === undefined || this.manners.falsePauses.has(pause)) return all;
      if (pauses === MOST_PAUSES) {
        this.manners.falsePauses.add(pause);
        return all;
      }
      last = await this.type('\r');
      // `cin >>` skips an empty line, and waits on in silence.
      if (!last.rows && last.text === '' && !last.hasExited && !last.breakdown)
        last = await this.type(this.entered('x'));
      all = joined(all, last);
    }
  }

  stop(): Promise<void> {
    return this.terminal.stop().finally(() => this.display.close());
  }

  private entered(key: string): string {
    return this.manners.needsEnter || key === '' ? `${key}\r` : key;
  }
}

export function joined(earlier: Shown, later: Shown): Shown {
  const { rows, drawn } = later.rows ? later : earlier;
  const cpuMs = (earlier.cpuMs ?? 0) + (later.cpuMs ?? 0);
  return { ...later, rows, drawn, cpuMs, text: `${earlier.text}\n${later.text}`.trim() };
}
