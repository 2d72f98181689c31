// What Linux's /proc tells about a running program. Each function copes with a process that ends under it.
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { orElse } from '../basics/system.js';

const PAGE_BYTES = 4096;
const BLOCK_BYTES = 512;
const MS_PER_TICK = 10;

export const HAS_PROC = ['stat', 'children'].every((file) =>
  existsSync(`/proc/self/task/${process.pid}/${file}`),
);

/** Node reads UTF-8 in one native call, and any other encoding in several. */
export const textOf = (path: string): string => orElse('', () => readFileSync(path, 'utf8'));
export const threadsOf = (pid: number): string[] =>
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

/** `bytes` is quick to find, and too high: a page counts once for each place in which it is mapped. */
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

/** The memory that these processes hold themselves and in shared pages, with each page counted once. It is slow. */
export function pagesOf(tree: readonly number[]): { own: number; shared: number } {
  let [own, shared] = [0, 0];
  for (const pid of tree) {
    const sums = textOf(`/proc/${pid}/smaps_rollup`);
    const bytesOf = (name: string): number =>
      1024 * Number(new RegExp(`^${name}: +(\\d+)`, 'm').exec(sums)?.[1] ?? 0);
    own += sums.includes('Pss_Anon')
      ? bytesOf('Pss_Anon') + bytesOf('SwapPss')
      : usageOf([pid]).bytes;
    shared += bytesOf('Pss_Shmem');
  }
  return { own, shared };
}

/** The bytes in open files that no folder lists: those made in memory, and those that were deleted. */
export function namelessFilesOf(tree: readonly number[]): { inMemory: number; onDisk: number } {
  const [sums, seen] = [{ inMemory: 0, onDisk: 0 }, new Set<string>()];
  for (const pid of tree)
    for (const number of orElse([], () => readdirSync(`/proc/${pid}/fd`)))
      orElse(undefined, () => {
        const link = `/proc/${pid}/fd/${number}`;
        const name = readlinkSync(link);
        if (!name.endsWith(' (deleted)')) return;
        const { dev, ino, blocks } = statSync(link);
        if (seen.has(`${dev} ${ino}`)) return;
        seen.add(`${dev} ${ino}`);
        sums[name.startsWith('/memfd:') ? 'inMemory' : 'onDisk'] += blocks * BLOCK_BYTES;
      });
  return sums;
}

/** Whether some thread is running, or is held up only by a busy core or disk. */
export function isAtWork(tree: readonly number[]): boolean {
  return tree.flatMap(threadsOf).some((thread) => /\) [RD] [^)]*$/.test(textOf(`${thread}/stat`)));
}

/** Processes that have left their family behind, found by the folder that they work in or have in their environment. */
function straysOf(folder: string): number[] {
  const pids = orElse([], () => readdirSync('/proc')).filter((name) => /^\d+$/.test(name));
  const isIn = (pid: string): boolean =>
    orElse('', () => readlinkSync(`/proc/${pid}/cwd`)).startsWith(folder) ||
    textOf(`/proc/${pid}/environ`).includes(`TMPDIR=${folder}`);
  return pids.filter(isIn).map(Number);
}

/** Over and over, since they may be forking. */
export function killStrays(folder: string): void {
  if (!HAS_PROC) return;
  for (let strays, rounds = 0; rounds < 100 && (strays = straysOf(folder)).length > 0; rounds++)
    kill(strays);
}

/** A negative id is a process group. */
export function kill(pids: readonly number[]): void {
  for (const pid of pids) orElse(false, () => process.kill(pid, 'SIGKILL'));
}
