import { treeOf, usageOf } from './processes.js';

export const MOST_PROCESSES = 64;
/** A program that is starved by its neighbours gets up to this many times as long. Its cap on CPU time still holds. */
export const BUSY_MACHINE_FACTOR = 6;

export interface Usage {
  readonly cpuMs: number;
  /** As in "used more than 1024 MB of memory". */
  readonly excess?: string;
}

/** What a program and its descendants have used. It needs /proc. */
export function measure(pid: number, megabytes: number): Usage {
  const tree = treeOf(pid, MOST_PROCESSES);
  const { cpuMs, bytes } = usageOf(tree);
  if (tree.length > MOST_PROCESSES)
    return { cpuMs, excess: `started more than ${MOST_PROCESSES} processes` };
  return bytes > megabytes * 1024 * 1024
    ? { cpuMs, excess: `used more than ${megabytes} MB of memory` }
    : { cpuMs };
}
