// Stands between the student's terminal and their program.
import { constants } from 'node:os';
import { endsLine } from '@mazecast/runner/cast/line-editing';
import type { TurnReader } from '@mazecast/runner/cast/turn-reader';
import type { Launch } from '@mazecast/runner/languages/language';
import { TURN_LIMITS } from '@mazecast/runner/running/supervisor';
import { Terminal, type Output } from '@mazecast/runner/running/terminal';
import type { CastEnding } from '@mazecast/shared/referee/cast-judge';
import { Typing } from './typing.js';

export interface Finish extends Output {
  readonly ending: CastEnding;
}

/** A command may begin with a build, or a program with a long story. */
const OPENING_LIMITS = { seconds: 120, cpuSeconds: 60 };
const MEGABYTES = 4096;
/** How long a key without Enter is given, in case the program takes it. */
const KEY_ALONE_MS = 10;
/** Ctrl-C after so long without an answer is taken to mean that the program hangs. */
const HANG_MS = 1500;
/** A shell adds this to the number of the signal that killed a program. */
const SIGNALLED = 128;
const INTERRUPTED = SIGNALLED + constants.signals.SIGINT;

/** Runs the program to its end, or to the end of piped input. */
export async function relay({ command, cwd }: Launch, reader: TurnReader): Promise<Finish> {
  const { stdin, stdout } = process;
  const size = () => ({ cols: stdout.columns || 200, rows: stdout.rows || 100 });
  const terminal = new Terminal(
    { command, cwd, env: process.env, megabytes: MEGABYTES, size: size(), echo },
    OPENING_LIMITS,
  );
  const typing = new Typing((key) => terminal.interrupt(key));
  const resize = (): void => terminal.resize(size());
  stdout.on('resize', resize);
  try {
    for (let [piece, isFirst] = ['', true]; ; [piece, isFirst] = [typing.take(), false]) {
      const askedAt = performance.now();
      const patience = isFirst || endsLine(piece) ? {} : { giveUpMs: KEY_ALONE_MS };
      const output = await terminal.answer(piece, { prompt: reader.prompt, ...patience });
      const isStuck = reader.hasSeenBoard && performance.now() - askedAt > HANG_MS;
      const ending = endingOf(output, typing.isStopping, isStuck);
      await reader.read(piece, output.text, ending);
      const { signal, status, breakdown } = output;
      if (ending === 'stopped' && stdin.isTTY)
        return { text: '', status: INTERRUPTED, breakdown, ending };
      if (ending) return { ...output, status: signal ? SIGNALLED + signal : status, ending };
      if (reader.hasSeenBoard) terminal.limits = TURN_LIMITS;

      await terminal.idle(typing.ready());
      if (!typing.isExhausted) continue;
      await reader.read('', '', 'stopped');
      return { text: '', status: 0, ending: 'stopped' };
    }
  } finally {
    stdout.off('resize', resize);
    await terminal.stop();
    typing.close();
    reader.close();
  }
}

function endingOf(
  { status, breakdown }: Output,
  isStopping: boolean,
  isStuck: boolean,
): CastEnding | undefined {
  if (status === undefined && !breakdown) return undefined;
  if (isStopping) return isStuck ? 'hang' : 'stopped';
  return breakdown ? (breakdown.isHang ? 'hang' : 'crash') : 'over';
}

/** A pipe gets the line ends that the program wrote, and not those of its pseudo-terminal. */
function echo(data: string | Buffer): void {
  const { stdout } = process;
  if (stdout.isTTY) return void stdout.write(data);
  stdout.write(Buffer.from(data).toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}
