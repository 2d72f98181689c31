import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Enough to finish a checkpoint and then to delete the largest level. */
const RESERVE_BYTES = 1_400_000;
/** Enough for a few commits. With less than this beside the reserve, the disk counts as full. */
const WORKING_BYTES = 64 * 1024;

/** SQLite needs room in order to delete. This file holds some back, and is given up when the disk is full. */
export class DiskReserve {
  private readonly path: string;
  private isSettled: boolean;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'reserve');
    this.isSettled = existsSync(this.path) && statSync(this.path).size === RESERVE_BYTES;
  }

  isAllThatIsLeft(): boolean {
    return this.isSettled && this.freeBytes() < WORKING_BYTES;
  }

  release(): void {
    rmSync(this.path, { force: true });
    this.isSettled = false;
  }

  /** Takes the reserve again if it has been given up. False while there is no room for it, and so for nothing else. */
  restore(): boolean {
    if (this.isSettled) return true;
    if (this.freeBytes() < RESERVE_BYTES + WORKING_BYTES) return false;
    try {
      // Random, because some file systems store zeros in no space at all.
      writeFileSync(this.path, randomBytes(RESERVE_BYTES));
    } catch {
      // A quota or a limit on file sizes forbids it. That is no reason to refuse moves.
      rmSync(this.path, { force: true });
    }
    return (this.isSettled = true);
  }

  private freeBytes(): number {
    try {
      const { bavail, bsize } = statfsSync(this.folder);
      return bavail * bsize;
    } catch {
      // Not every file system can tell. A write will then find out.
      return Infinity;
    }
  }
}
