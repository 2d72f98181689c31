import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { Failure } from '../failure.js';
import { atLatestOnExit } from './running/clean-up.js';
import { isWithin } from './running/sandbox.js';

export const HAND_IN_LIMITS = { files: 5000, bytes: 200 * 1024 * 1024 };
export const TOO_LARGE = 'It is too large: a hand-in may have 5,000 files and 200 MB.';
export const LEFT_OUT = /^(\.git|\.svn|\.vs|\.metadata|__MACOSX|__pycache__|\._.*)$/;
/** Libraries are linked to, and not copied. */
const LINKED = /^(node_modules|\.?venv)$/;
const LARGEST_TEXT = 512 * 1024;
const DEEPEST = 12;

/** A private copy of a hand-in. The program may have changed anything in it, so no link in it is trusted. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'mazecast-referee-')));
  /** Two folders down, for programs that look for their levels in `../maps`. */
  readonly folder = join(this.root, 'up', 'up', 'hand-in');
  readonly remove = atLatestOnExit(() => removeAll(this.root));

  constructor() {
    mkdirSync(this.folder, { recursive: true });
    mkdirSync(join(this.root, 'tmp'));
  }

  /** A link is followed only to a file within `source`. Any other could bring in the marker's own. */
  copyFrom(source: string, linksLibraries: boolean): void {
    const top = realpathSync(source);
    let [files, bytes] = [0, 0];
    const copy = (from: string, to: string): void => {
      for (const entry of readdirSync(from, { withFileTypes: true })) {
        const [path, target] = [join(from, entry.name), join(to, entry.name)];
        if (LEFT_OUT.test(entry.name) || path === this.root || !existsSync(path)) continue;
        if (++files > HAND_IN_LIMITS.files) throw new Failure(TOO_LARGE);
        if (LINKED.test(entry.name)) {
          if (linksLibraries) symlinkSync(path, target, 'junction');
        } else if (entry.isDirectory()) {
          mkdirSync(target);
          copy(path, target);
        } else if (statSync(path).isFile() && isWithin(top, realpathSync(path))) {
          const { size, mode } = statSync(path);
          if ((bytes += size) > HAND_IN_LIMITS.bytes) throw new Failure(TOO_LARGE);
          copyFileSync(path, target, constants.COPYFILE_FICLONE);
          chmodSync(target, (mode & 0o777) | 0o600);
        }
      }
    };
    copy(top, this.folder);
  }

  /** The first folder that holds more than just another folder. */
  topFolder(): string {
    for (let folder = this.folder; ;) {
      const [only, ...more] = listOrNothing(folder).filter(({ name }) => !name.startsWith('.'));
      if (!only?.isDirectory() || more.length > 0 || /^(src|source)$/.test(only.name))
        return folder;
      folder = join(folder, only.name);
    }
  }

  /** The ordinary files, the shallowest first. */
  files(): string[] {
    const found: string[] = [];
    const folders = [{ path: this.folder, depth: 0 }];
    for (const { path, depth } of folders) {
      for (const entry of listOrNothing(path)) {
        if (entry.isFile()) found.push(join(path, entry.name));
        else if (entry.isDirectory() && depth < DEEPEST)
          folders.push({ path: join(path, entry.name), depth: depth + 1 });
      }
      if (found.length + folders.length > 4 * HAND_IN_LIMITS.files) break;
    }
    return found;
  }

  /** Empty for a file that is too large to be source or a level. */
  bytesOf(path: string): Buffer {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LARGEST_TEXT && stats.mode & 0o400
      ? readFileSync(path)
      : Buffer.alloc(0);
  }

  /** The first four bytes of one of `files`, in hexadecimal. */
  headOf(path: string): string {
    const [file, head] = [openSync(path, 'r'), Buffer.alloc(4)];
    readSync(file, head);
    closeSync(file);
    return head.toString('hex');
  }

  textOf(path: string): string {
    return this.bytesOf(path).toString('latin1');
  }

  /** Replaces whatever is at `path`, or only removes it. It does nothing if the path leads out of the copy. */
  put(path: string, content?: string | Buffer): void {
    let known = dirname(path);
    while (!lstatSync(known, { throwIfNoEntry: false })) known = dirname(known);
    if (
      !existsSync(known) ||
      !isWithin(this.root, realpathSync(known)) ||
      !statSync(known).isDirectory()
    )
      return;
    rmSync(path, { recursive: true, force: true });
    if (content === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: 'wx' });
  }

  nameOf(path: string): string {
    return relative(this.folder, path).replaceAll('\\', '/');
  }
}

function listOrNothing(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name.localeCompare(b.name),
    );
  } catch {
    return [];
  }
}

/** A program may have taken away the right to look into its own folders. */
function removeAll(root: string): void {
  const open = (folder: string): void => {
    chmodSync(folder, 0o700);
    for (const entry of listOrNothing(folder))
      if (entry.isDirectory()) open(join(folder, entry.name));
  };
  try {
    open(root);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // What is left lies in the system's folder for temporary files, which is cleared in time.
  }
}
