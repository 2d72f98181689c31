import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import type { Breakdown } from '@mazecast/shared/referee/program';
import { anyOf, LANGUAGES } from '../languages/list.js';

const SIGNAL_WORDS: Readonly<Record<number, string>> = {
  [constants.signals.SIGSEGV]: 'a segmentation fault',
  [constants.signals.SIGABRT]: 'an abort',
  [constants.signals.SIGFPE]: 'a division by zero',
  [constants.signals.SIGILL]: 'an illegal instruction',
  [constants.signals.SIGXFSZ]: 'a file that grew too large',
};
const STACK_TRACES = [
  ...LANGUAGES.flatMap(({ trace }) => trace?.error ?? []),
  // Those of Node and Rust, whose programs a command may run.
  /^(\w*Error)\b.*\n\s+at /m,
  /(panic)ked at/,
];
const PLACE = anyOf(LANGUAGES.map(({ trace }) => trace?.place));
/** A shell and bubblewrap report a death by signal as a status above this. */
const SIGNALLED = 128;

export function stopped(what: string): Breakdown {
  return { what, signature: what, isHang: true };
}

/** Undefined for an orderly end. Many programs end a lost game with a status of 1 or -1. */
export function crashOf(
  status: number,
  signal: number | undefined,
  output: string,
): Breakdown | undefined {
  const number = signal || (status > SIGNALLED && status < SIGNALLED + 32 ? status - SIGNALLED : 0);
  const error =
    status === 0 ? undefined : STACK_TRACES.map((trace) => trace.exec(output)?.[1]).find(Boolean);
  if (number === 0 && error === undefined) return undefined;
  const what = `crashed with ${error?.slice(0, 100) ?? SIGNAL_WORDS[number] ?? `signal ${number}`}`;
  const place = PLACE.exec(output.slice(-4000))?.[0] ?? '';
  return { what, signature: `${what} ${place}`, isHang: false };
}

/** As in "crashed with a segmentation fault". Undefined for a status of 0, and while it runs. */
export function endingOf(
  { exitCode, signalCode }: ChildProcess,
  errors: string,
): string | undefined {
  const crash = crashOf(exitCode ?? 0, signalCode ? constants.signals[signalCode] : 0, errors);
  return crash?.what ?? (exitCode ? `exited with status ${exitCode}` : undefined);
}
