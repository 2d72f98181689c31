import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import type { Breakdown } from '@mazecast/shared/referee/program';
import { DISK_FULL, MachineFault } from '../basics/unusable.js';
import { anyOf, LANGUAGES } from '../languages/list.js';
import { TOO_MANY_PROCESSES } from './supervisor.js';

const SIGNAL_WORDS: Readonly<Record<number, string>> = {
  [constants.signals.SIGSEGV]: 'a segmentation fault',
  [constants.signals.SIGABRT]: 'an abort',
  [constants.signals.SIGFPE]: 'a division by zero',
  [constants.signals.SIGILL]: 'an illegal instruction',
  [constants.signals.SIGXFSZ]: 'a file that grew too large',
};
/** Windows has no signals, and ends a program with one of these as its status. */
const WINDOWS_WORDS: Readonly<Partial<Record<number, string>>> = {
  0xc0000005: 'an access violation',
  0xc000001d: 'an illegal instruction',
  0xc0000094: 'a division by zero',
  0xc00000fd: 'a stack overflow',
  0xc0000374: 'a damaged heap',
  0xc0000409: 'an abort',
};
const STACK_TRACES = [
  ...LANGUAGES.flatMap(({ trace }) => trace?.error ?? []),
  // Those of Node and Rust, whose programs a command may run.
  /^(\w*Error)\b.*\n\s+at /m,
  /(panic)ked at/,
];
/** A program that the kernel refuses one more process or thread may die of that before it has been counted. */
const REFUSED_TASK =
  /fork.{0,80}\s+(\^+\s+)?BlockingIOError|can't start new thread|unable to create native thread/;
const PLACE = anyOf(LANGUAGES.map(({ trace }) => trace?.place));
/** A shell and bubblewrap report a death by signal as a status above this. */
const SIGNALLED = 128;
const STOPPED_BY_CTRL_C = 0xc000013a;

interface Ending {
  readonly status?: number | undefined;
  readonly signal?: number | undefined;
  readonly text: string;
}

export function stopped(what: string): Breakdown {
  return { what, signature: what, isHang: true };
}

/** Undefined for an orderly end. Many programs end a lost game with a status of 1 or -1. */
export function crashOf(
  status: number,
  signal: number | undefined,
  output: string,
): Breakdown | undefined {
  if (status !== 0 && REFUSED_TASK.test(output)) return stopped(TOO_MANY_PROCESSES);
  const number = signal || (status > SIGNALLED && status < SIGNALLED + 32 ? status - SIGNALLED : 0);
  const error =
    status === 0 ? undefined : STACK_TRACES.map((trace) => trace.exec(output)?.[1]).find(Boolean);
  const cause =
    error?.slice(0, 100) ??
    (number === 0 ? causeOnWindows(status, output) : (SIGNAL_WORDS[number] ?? `signal ${number}`));
  if (cause === undefined) return undefined;
  const what = `crashed with ${cause}`;
  const place = PLACE.exec(output.slice(-4000))?.[0] ?? '';
  return { what, signature: `${what} ${place}`, isHang: false };
}

function causeOnWindows(status: number, output: string): string | undefined {
  // MinGW aborts with a status that a program may also choose itself.
  if (status === 3 && /terminate called|Assertion failed/.test(output)) return 'an abort';
  const code = status >>> 0;
  const isFault = code >>> 16 === 0xc000 && code !== STOPPED_BY_CTRL_C;
  return isFault ? (WINDOWS_WORDS[code] ?? `the status 0x${code.toString(16)}`) : undefined;
}

/** Throws if a build or a run has been ended by this computer's own trouble. */
export function checkMachine({ status, signal, text: output }: Ending): void {
  if (!status && !signal) return;
  if (/No space left on device|Disk quota exceeded/.test(output) && !output.startsWith('bwrap:'))
    throw new MachineFault(DISK_FULL);
  if (
    /^(bwrap: (?!execvp)|bwrap: execvp (bwrap|setpriv|prlimit):|setpriv: |nice: .bwrap|chown: |mazecast: )/.test(
      output,
    )
  )
    throw new MachineFault('its sandbox could not be made. Try it again.', output.trim());
  if ([signal, (status ?? 0) - SIGNALLED].includes(constants.signals.SIGKILL))
    throw new MachineFault(
      'it was killed from outside, as happens when memory runs out. Try it again.',
    );
}

/** As in "crashed with a segmentation fault". Undefined for a status of 0, and while it runs. */
export function endingOf(
  { exitCode, signalCode }: ChildProcess,
  errors: string,
): string | undefined {
  const crash = crashOf(exitCode ?? 0, signalCode ? constants.signals[signalCode] : 0, errors);
  return crash?.what ?? (exitCode ? `exited with status ${exitCode}` : undefined);
}
