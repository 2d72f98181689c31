// Stands between a person and the program that they play.
import { constants } from 'node:os';
import type { CastEnding } from '@mazecast/shared/referee/cast-judge';
import { TURN_LIMITS } from '../running/supervisor.js';
import type { Output, Terminal } from '../running/terminal.js';
import { endsLine } from './line-editing.js';
import type { TurnReader } from './turn-reader.js';
import type { Typing } from './typing.js';

export interface Finish extends Output {
  readonly ending: CastEnding;
}

/** A command may begin with a build, or a program with a long story. */
export const OPENING_LIMITS = { seconds: 120, cpuSeconds: 60 };
/** How long a key without Enter is given, in case the program takes it. */
const KEY_ALONE_MS = 10;
/** Ctrl-C after so long without an answer is taken to mean that the program hangs. */
const HANG_MS = 1500;
/** A shell adds this to the number of the signal that killed a program. */
const SIGNALLED = 128;
const INTERRUPTED = SIGNALLED + constants.signals.SIGINT;

/** Runs the program to its end, or to the end of its input. */
export async function relay(
  terminal: Terminal,
  typing: Typing,
  reader: TurnReader,
): Promise<Finish> {
  typing.onInterrupt = (key) => terminal.interrupt(key);
  try {
    for (let [piece, isFirst] = ['', true]; ; [piece, isFirst] = [typing.take(), false]) {
      const askedAt = performance.now();
      const patience = isFirst || endsLine(piece) ? {} : { giveUpMs: KEY_ALONE_MS };
      const output = await terminal.answer(piece, { prompt: reader.prompt, ...patience });
      const isStuck = reader.hasSeenBoard && performance.now() - askedAt > HANG_MS;
      const ending = endingOf(output, typing.isStopping, isStuck);
      await reader.read(piece, output.text, ending);
      const { signal, status, breakdown } = output;
      if (ending === 'stopped') return { text: '', status: INTERRUPTED, breakdown, ending };
      if (ending) return { ...output, status: signal ? SIGNALLED + signal : status, ending };
      if (reader.hasSeenBoard) terminal.limits = TURN_LIMITS;

      await terminal.idle(typing.ready());
      if (!typing.isExhausted) continue;
      await reader.read('', '', 'stopped');
      return { text: '', status: 0, ending: 'stopped' };
    }
  } finally {
    await terminal.stop();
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

/** Nothing for an orderly end. */
export function describeEnding({ ending, breakdown }: Finish): string[] {
  if (ending === 'crash') return [`Your program ${breakdown?.what ?? 'crashed'}.`];
  if (ending === 'stopped' && breakdown?.isHang)
    return [`Your program ${breakdown.what} once its input had ended, and was stopped.`];
  if (ending !== 'hang') return [];
  return [`Your program ${breakdown?.isHang ? breakdown.what : 'hung'}, and was stopped.`];
}
