import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { atLatestOnExit } from '../basics/clean-up.js';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import { Folder, HAND_IN_LIMITS, LEFT_OUT, LINKED, listOrNothing, TOO_LARGE } from './folder.js';

/** For all of `copies` together. */
const COPIES_LIMITS = { files: 20_000, bytes: 400 * 1024 * 1024 };

/** A private copy of a hand-in. The program may have changed anything in it, so no link in it is trusted. */
export class Scratch extends Folder {
  readonly remove: () => void;

  constructor(readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'mazecast-referee-')))) {
    // Two folders down, for programs that look for their levels in `../maps`.
    super(join(root, 'up', 'up', 'hand-in'));
    this.remove = atLatestOnExit(() => removeAll(root));
    mkdirSync(this.folder, { recursive: true });
    mkdirSync(join(this.root, 'tmp'), { recursive: true });
  }

  /** A link is followed only to a file within `source`. Any other could bring in the marker's own. */
  copyFrom(source: string, linksLibraries: boolean): void {
    const top = realpathSync(source);
    let [files, bytes] = [0, 0];
    const copy = (from: string, to: string): void => {
      for (const entry of readdirSync(from, { withFileTypes: true })) {
        const [path, target] = [join(from, entry.name), join(to, entry.name)];
        if (LEFT_OUT.test(entry.name) || path === this.root || !existsSync(path)) continue;
        if (++files > HAND_IN_LIMITS.files) throw new Unusable(TOO_LARGE);
        if (LINKED.test(entry.name)) {
          if (linksLibraries) symlinkSync(path, target, 'junction');
        } else if (entry.isDirectory()) {
          mkdirSync(target);
          copy(path, target);
        } else if (statSync(path).isFile() && isWithin(top, realpathSync(path))) {
          const { size, mode } = statSync(path);
          if ((bytes += size) > HAND_IN_LIMITS.bytes) throw new Unusable(TOO_LARGE);
          copyFileSync(path, target, constants.COPYFILE_FICLONE);
          chmodSync(target, (mode & 0o777) | 0o600);
        }
      }
    };
    copy(top, this.folder);
  }

  /** Whole copies, as many as fit, which lie inside this one and go with it. No program may be running in it. */
  copies(most: number): Scratch[] {
    const [names, made] = [readdirSync(this.root), [] as Scratch[]];
    let [files, bytes] = [0, 0];
    const filter = (path: string): boolean => {
      [files, bytes] = [files + 1, bytes + lstatSync(path).size];
      if (files > COPIES_LIMITS.files || bytes > COPIES_LIMITS.bytes) throw new Error(TOO_LARGE);
      return true;
    };
    try {
      while (made.length < most) {
        const root = mkdtempSync(join(this.root, 'copy-'));
        const options = { recursive: true, verbatimSymlinks: true, filter };
        for (const name of names) cpSync(join(this.root, name), join(root, name), options);
        made.push(new Scratch(root));
      }
    } catch {
      // Fewer copies only make the check slower.
    }
    return made;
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

  /** The first four bytes of one of `files`, in hexadecimal. */
  headOf(path: string): string {
    const [file, head] = [openSync(path, 'r'), Buffer.alloc(4)];
    readSync(file, head);
    closeSync(file);
    return head.toString('hex');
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
