// What Linux's /proc tells about a running program. Each function copes with a process that ends under it.
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

interface Calls {
  readonly read: readonly number[];
  /** For each call that waits on a set of files, which of its arguments is the time-out. */
  readonly wait: Readonly<Record<number, number>>;
}

/** The numbers of the system calls that wait for input. */
const CALLS: Partial<Record<string, Calls>> = {
  x64: { read: [0, 19], wait: { 7: 2, 23: 4, 232: 3, 270: 4, 271: 2, 281: 3, 441: 3 } },
  arm64: { read: [63, 65], wait: { 22: 3, 72: 4, 73: 2, 441: 3 } },
};
const calls = process.platform === 'linux' ? CALLS[process.arch] : undefined;
const TERMINAL = /^\/dev\/(pts\/|tty|console)/;
const PAGE_BYTES = 4096;
const MS_PER_TICK = 10;

export const HAS_PROC =
  calls !== undefined &&
  ['syscall', 'io', 'children'].every((file) =>
    existsSync(`/proc/self/task/${process.pid}/${file}`),
  );

function orElse<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

const textOf = (path: string): string => orElse('', () => readFileSync(path, 'latin1'));
const threadsOf = (pid: number): string[] =>
  orElse([], () => readdirSync(`/proc/${pid}/task`)).map((id) => `/proc/${pid}/task/${id}`);

/** The process and its descendants, parents first. It stops counting past `most`. */
export function treeOf(root: number, most: number): number[] {
  const tree = [root];
  for (const pid of tree) {
    if (tree.length > most) break;
    for (const thread of threadsOf(pid))
      tree.push(...textOf(`${thread}/children`).split(' ').filter(Boolean).map(Number));
  }
  return tree;
}

export function usageOf(tree: readonly number[]): { cpuMs: number; bytes: number } {
  let [cpuMs, bytes] = [0, 0];
  for (const pid of tree) {
    const stat = textOf(`/proc/${pid}/stat`);
    const fields = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
    cpuMs += fields.slice(11, 15).reduce((sum, ticks) => sum + ticks, 0) * MS_PER_TICK;
    bytes += (fields[21] ?? 0) * PAGE_BYTES;
  }
  return { cpuMs, bytes };
}

/** A thread that waits for input. */
export interface Reader {
  readonly thread: string;
  /** How many reads it has finished. If that has not risen, it has yet to see the last key. */
  readonly reads: number;
  /** False where it waits on a set of files or with a time-out, and may be waiting for something else. */
  readonly isCertain: boolean;
  readonly isPatient: boolean;
}

export function readerAt(thread: string): Reader | undefined {
  // Counted first. Counted after, the reads could include one that woke the thread in between.
  const reads = Number(/syscr: (\d+)/.exec(textOf(`${thread}/io`))?.[1]);
  const [number = '', ...args] = textOf(`${thread}/syscall`).split(' ');
  const call = parseInt(number);
  if (calls?.read.includes(call)) {
    const file = orElse('', () => readlinkSync(`${thread}/fd/${Number(args[0])}`));
    return TERMINAL.test(file) ? { thread, reads, isCertain: true, isPatient: true } : undefined;
  }
  const timeOut = args[calls?.wait[call] ?? -1];
  if (timeOut === undefined || !waitsOnTerminal(thread, Number(args[0]))) return undefined;
  return { thread, reads, isCertain: false, isPatient: /^0x(0|f{8,})$/.test(timeOut) };
}

/** An epoll set lists its files. For poll and select only their number shows, which is 0 for a plain sleep. */
function waitsOnTerminal(thread: string, first: number): boolean {
  const isEpoll = orElse('', () => readlinkSync(`${thread}/fd/${first}`)).includes('eventpoll');
  if (!isEpoll) return first !== 0;
  const files = [...textOf(`${thread}/fdinfo/${first}`).matchAll(/^tfd: +(\d+)/gm)];
  return files.some(([, file = '']) =>
    TERMINAL.test(orElse('', () => readlinkSync(`${thread}/fd/${file}`))),
  );
}

/** Undefined while the program is at work. `blind` where the system does not let us look. */
export function findReader(tree: readonly number[]): Reader | 'blind' | undefined {
  const readers = tree.flatMap((pid) => threadsOf(pid).flatMap((thread) => readerAt(thread) ?? []));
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

/** Processes that have left their family behind, found by the folder that they work in or have in their environment. */
export function straysOf(folder: string): number[] {
  const pids = orElse([], () => readdirSync('/proc')).filter((name) => /^\d+$/.test(name));
  const isIn = (pid: string): boolean =>
    orElse('', () => readlinkSync(`/proc/${pid}/cwd`)).startsWith(folder) ||
    textOf(`/proc/${pid}/environ`).includes(`TMPDIR=${folder}`);
  return pids.filter(isIn).map(Number);
}

/** A negative id is a process group. */
export function kill(pids: readonly number[]): void {
  for (const pid of pids) orElse(false, () => process.kill(pid, 'SIGKILL'));
}
