import { lstatSync, readdirSync, statfsSync } from 'node:fs';
import { sep } from 'node:path';
import { codeOf } from '@mazecast/shared/basics/errors';
import { orElse } from '../basics/system.js';
import { DISK_FULL, MachineFault, Unusable } from '../basics/unusable.js';

/** Beside what was handed in. */
const MOST = { megabytes: 100, files: 5000, depth: 64 };
const MEGABYTE = 1024 * 1024;
const LEAST_GAP_MS = 20;
/** Counting takes no more than about one part in so many of the time. */
const GAP_FACTOR = 10;

/** Holds all of a hand-in's builds and runs together to what they may write. */
export class DiskMeter {
  /** As in "wrote more than 100 MB of files". Once set, it stays. */
  excess: string | undefined;
  private wasFull = false;
  private base = { bytes: 0, files: 0 };
  private dueAt = 0;

  constructor(readonly root: string) {}

  /** What the folder holds now is not charged to the program. */
  reset(): void {
    this.base = this.count(Infinity);
  }

  /** `deletedBytes` lie in files that have no name any more, and are still open. */
  measure(deletedBytes = 0): void {
    const startedAt = performance.now();
    if (startedAt < this.dueAt || this.excess !== undefined) return;
    const mostFiles = this.base.files + MOST.files;
    const { bytes, files, obstacle } = this.count(mostFiles);
    if (bytes + deletedBytes - this.base.bytes > MOST.megabytes * MEGABYTE)
      this.excess = `wrote more than ${MOST.megabytes} MB of files`;
    else if (files > mostFiles)
      this.excess = `made more than ${MOST.files.toLocaleString('en')} files`;
    else this.excess = obstacle;
    const disk = orElse(undefined, () => statfsSync(this.root));
    if (disk && disk.blocks > 0)
      this.wasFull ||= disk.bfree * disk.bsize < MEGABYTE || (disk.files > 0 && disk.ffree < 100);
    const now = performance.now();
    this.dueAt = now + Math.max(LEAST_GAP_MS, GAP_FACTOR * (now - startedAt));
  }

  /** Throws if nothing that was seen of the program can be trusted, because it or another has filled the disk. */
  check(): void {
    this.dueAt = 0;
    this.measure();
    if (this.excess !== undefined) throw new Unusable(`It was stopped, because it ${this.excess}.`);
    if (this.wasFull) throw new MachineFault(DISK_FULL);
  }

  private count(mostFiles: number): { bytes: number; files: number; obstacle?: string } {
    let [bytes, files] = [0, 0];
    // As bytes, since a name need not be valid text.
    const folders = [{ path: Buffer.from(this.root), depth: 0 }];
    for (const { path, depth } of folders) {
      if (depth > MOST.depth)
        return { bytes, files, obstacle: `nested more than ${MOST.depth} folders` };
      try {
        const names = readdirSync(path, 'buffer');
        if ((files += names.length) > mostFiles) break;
        for (const name of names) {
          const inner = Buffer.concat([path, Buffer.from(sep), name]);
          const stats = lstatSync(inner, { throwIfNoEntry: false });
          bytes += stats?.size ?? 0;
          if (stats?.isDirectory()) folders.push({ path: inner, depth: depth + 1 });
        }
      } catch (error) {
        if (['EACCES', 'ENAMETOOLONG'].includes(String(codeOf(error))))
          return { bytes, files, obstacle: 'made a folder that cannot be looked into' };
      }
    }
    return { bytes, files };
  }
}
