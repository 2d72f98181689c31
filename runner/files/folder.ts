import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const HAND_IN_LIMITS = { files: 5000, bytes: 200 * 1024 * 1024 };
export const TOO_LARGE = 'It is too large: a hand-in may have 5,000 files and 200 MB.';
export const LEFT_OUT =
  /^(\.git|\.svn|\.vs|\.metadata|\.history|CMakeFiles|__MACOSX|__pycache__|\._.*)$/;
/** Libraries are linked to, and not copied. */
export const LINKED = /^(node_modules|\.?venv|site-packages)$/;
const LARGEST_TEXT = 512 * 1024;
const DEEPEST = 12;

/** A hand-in's files, to be read. No link among them is followed. */
export class Folder {
  constructor(
    readonly folder: string,
    private readonly deepest = DEEPEST,
  ) {}

  /** The ordinary files, the shallowest first. */
  files(): string[] {
    const found: string[] = [];
    const folders = [{ path: this.folder, depth: 0 }];
    for (const { path, depth } of folders) {
      for (const entry of listOrNothing(path)) {
        if (entry.isFile()) found.push(join(path, entry.name));
        else if (
          entry.isDirectory() &&
          depth < this.deepest &&
          !LEFT_OUT.test(entry.name) &&
          !LINKED.test(entry.name)
        )
          folders.push({ path: join(path, entry.name), depth: depth + 1 });
      }
      if (found.length + folders.length > 4 * HAND_IN_LIMITS.files) break;
    }
    return found;
  }

  /** As a report calls a file. */
  nameOf(path: string): string {
    return relative(this.folder, path).replaceAll(sep, '/');
  }

  /** Empty for a file that is too large to be source or a level. */
  bytesOf(path: string): Buffer {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LARGEST_TEXT && stats.mode & 0o400
      ? readFileSync(path)
      : Buffer.alloc(0);
  }

  /** As UTF-8, unless it begins with the mark of UTF-16. A byte that makes no sense gives U+FFFD. */
  textOf(path: string): string {
    return legacyHookDecode(this.bytesOf(path));
  }
}

export function listOrNothing(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name.localeCompare(b.name),
    );
  } catch {
    return [];
  }
}
