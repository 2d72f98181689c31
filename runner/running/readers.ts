// Finds the thread that waits for a key, from the system call that /proc shows it in.
import { closeSync, existsSync, openSync, readlinkSync, readSync } from 'node:fs';
import { orElse } from '../basics/system.js';
import { HAS_PROC, textOf, threadsOf } from './processes.js';

/** What a system call waits on, and which of its arguments is its time-out: in milliseconds, or a pointer to one. */
interface Call {
  readonly files: (thread: string, args: readonly number[]) => number[];
  readonly timeOutMs?: number;
  readonly timeOutPointer?: number;
}

const MOST_FILES = 64;
const POLL_ENTRY_BYTES = 8;

const READ: Call = { files: (_, [file = -1]) => [file] };
const inPoll: Call['files'] = (thread, [address = 0, count = 0]) => {
  const entries = memoryAt(thread, address, Math.min(count, MOST_FILES) * POLL_ENTRY_BYTES);
  return Array.from({ length: entries.length / POLL_ENTRY_BYTES }, (_, index) =>
    entries.readInt32LE(index * POLL_ENTRY_BYTES),
  );
};
const inSelect: Call['files'] = (thread, [count = 0, address = 0]) => {
  const bits = memoryAt(thread, address, MOST_FILES / 8);
  return [...Array(Math.min(count, MOST_FILES)).keys()].filter(
    (file) => (bits[file >> 3] ?? 0) & (1 << (file % 8)),
  );
};
const inEpoll: Call['files'] = (thread, [set = -1]) =>
  [...textOf(`${thread}/fdinfo/${set}`).matchAll(/^tfd: +(\d+)/gm)].map(([, file]) => Number(file));
const POLL: Call = { files: inPoll, timeOutMs: 2 };
const PPOLL: Call = { files: inPoll, timeOutPointer: 2 };
const SELECT: Call = { files: inSelect, timeOutPointer: 4 };
const EPOLL: Call = { files: inEpoll, timeOutMs: 3 };
const EPOLL2: Call = { files: inEpoll, timeOutPointer: 3 };

/** By their numbers, which differ between processors. */
const CALLS: Partial<Record<string, Partial<Record<number, Call>>>> = {
  x64: {
    0: READ,
    19: READ,
    7: POLL,
    271: PPOLL,
    23: SELECT,
    270: SELECT,
    232: EPOLL,
    281: EPOLL,
    441: EPOLL2,
  },
  arm64: { 63: READ, 65: READ, 73: PPOLL, 72: SELECT, 22: EPOLL, 441: EPOLL2 },
};
const calls = CALLS[process.arch];
const TERMINAL = /^\/dev\/(pts\/|tty|console)/;
/** Node has timers of its own, which are seconds away. */
const FAR_OFF_MS = 1000;

export const CAN_SEE_READERS =
  HAS_PROC &&
  calls !== undefined &&
  ['syscall', 'io'].every((file) => existsSync(`/proc/self/${file}`));

export interface Reader {
  readonly thread: string;
  /** How many reads it has finished. If that has not risen, it has yet to see the last key. */
  readonly reads: number;
  /** False where it waits on a set of files, and may have woken for another of them. */
  readonly isCertain: boolean;
  /** False where it will soon wake by itself, perhaps to go on with its answer. */
  readonly isPatient: boolean;
}

export function readerAt(thread: string): Reader | undefined {
  // Counted first. Counted after, the reads could include one that woke the thread in between.
  const reads = Number(/syscr: (\d+)/.exec(textOf(`${thread}/io`))?.[1]);
  const [number = NaN, ...args] = textOf(`${thread}/syscall`)
    .split(' ')
    .map((word) => (word === '' ? NaN : Number(word)));
  const call = calls?.[number];
  const isTerminal = (file: number): boolean =>
    TERMINAL.test(orElse('', () => readlinkSync(`${thread}/fd/${file}`)));
  if (!call?.files(thread, args).some(isTerminal)) return undefined;
  // No time-out at all is -1, which shows as a huge number, or a null pointer.
  const isPatient =
    (args[call.timeOutMs ?? -1] ?? Infinity) > FAR_OFF_MS && !args[call.timeOutPointer ?? -1];
  return { thread, reads, isCertain: call === READ, isPatient };
}

function memoryAt(thread: string, address: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return orElse(Buffer.alloc(0), () => {
    const file = openSync(`${thread}/mem`, 'r');
    try {
      readSync(file, bytes, 0, length, address);
      return bytes;
    } finally {
      closeSync(file);
    }
  });
}

/** Undefined while the program is at work. `blind` where the system does not let us look. */
export function findReader(tree: readonly number[]): Reader | 'blind' | undefined {
  const readers = tree
    .flatMap(threadsOf)
    .filter((thread) => calls?.[parseInt(textOf(`${thread}/syscall`))])
    .flatMap((thread) => readerAt(thread) ?? []);
  const reader = readers.find(({ isCertain }) => isCertain) ?? readers.at(-1);
  if (!reader) return tree.some(isHidden) ? 'blind' : undefined;
  // In a pipeline, one process reads the key while another is still answering it.
  const others = tree.filter((pid) => !reader.thread.startsWith(`/proc/${pid}/`));
  return others.some((pid) =>
    threadsOf(pid).some((thread) => textOf(`${thread}/syscall`).startsWith('running')),
  )
    ? undefined
    : reader;
}

function isHidden(pid: number): boolean {
  return (
    /\) S /.test(textOf(`/proc/${pid}/stat`)) &&
    textOf(`/proc/${pid}/syscall`) === '' &&
    /\) S /.test(textOf(`/proc/${pid}/stat`))
  );
}
