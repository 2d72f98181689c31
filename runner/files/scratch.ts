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
import { dirname, join, sep } from 'node:path';
import { atLatestOnExit } from '../basics/clean-up.js';
import { isWithin } from '../basics/paths.js';
import { orElse } from '../basics/system.js';
import { Unusable } from '../basics/unusable.js';
import { DiskMeter } from './disk-meter.js';
import { Folder, HAND_IN_LIMITS, LEFT_OUT, LINKED, listOrNothing, TOO_LARGE } from './folder.js';
import { newTemporaryFolder, removeAll } from './leftovers.js';

/** For all of `copies` together. */
const COPIES_LIMITS = { files: 20_000, bytes: 400 * 1024 * 1024 };

/** A private copy of a hand-in. The program may have changed anything in it, so no link in it is trusted. */
export class Scratch extends Folder {
  /** How it differs from what was handed in, as sentences. */
  readonly changes: string[] = [];
  /** The names of archives that were not opened, and of other versions of a source that were left out. */
  readonly passedOver: string[] = [];
  /** Removes it now, and not when the process ends. */
  readonly remove: () => void;
  private readonly taken = { files: 0, bytes: 0 };

  constructor(
    readonly root = newTemporaryFolder(),
    readonly disk = new DiskMeter(root),
  ) {
    // Two folders down, for programs that look for their levels in `../maps`.
    super(join(root, 'up', 'up', 'hand-in'));
    this.remove = disk.root === root ? atLatestOnExit(() => removeAll(root)) : () => undefined;
    mkdirSync(this.folder, { recursive: true });
    mkdirSync(join(this.root, 'tmp'), { recursive: true });
  }

  /** A program can put a link in the folder's own place too. */
  override files(): string[] {
    if (orElse('', () => realpathSync(this.folder)) !== this.folder)
      throw new Unusable('It was stopped, because it moved or removed its own folder.');
    return super.files();
  }

  /** Counts one more file of the hand-in, and refuses one too many. */
  admit(bytes: number): void {
    const { taken } = this;
    if (++taken.files > HAND_IN_LIMITS.files || (taken.bytes += bytes) > HAND_IN_LIMITS.bytes)
      throw new Unusable(TOO_LARGE);
  }

  /** A link is followed only to a file within `source`. Any other could bring in the marker's own. */
  copyFrom(source: string, linksLibraries: boolean): void {
    const top = realpathSync(source);
    const copy = (from: string, to: string): void => {
      for (const entry of readdirSync(from, { withFileTypes: true })) {
        const [path, target] = [join(from, entry.name), join(to, entry.name)];
        if (LEFT_OUT.test(entry.name) || path === this.root || !existsSync(path)) continue;
        if (LINKED.test(entry.name)) {
          if (linksLibraries) symlinkSync(path, target, 'junction');
        } else if (entry.isDirectory()) {
          this.admit(0);
          mkdirSync(target);
          copy(path, target);
        } else if (statSync(path).isFile() && isWithin(top, realpathSync(path))) {
          const { size, mode } = statSync(path);
          this.admit(size);
          copyFileSync(path, target, constants.COPYFILE_FICLONE);
          chmodSync(target, (mode & 0o777) | 0o600);
        }
      }
    };
    copy(top, this.folder);
  }

  /** Whole copies, as many as fit, which lie inside this one and go with it. No program may be running in it. */
  copies(most: number): Scratch[] {
    this.disk.check();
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
        made.push(new Scratch(root, this.disk));
      }
    } catch {
      // Fewer copies only make the check slower.
    }
    this.disk.reset();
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

  /** The first four bytes of a file, in hexadecimal. */
  headOf(path: string): string {
    const [file, head] = [openSync(path, 'r'), Buffer.alloc(4)];
    readSync(file, head);
    closeSync(file);
    return head.toString('hex');
  }

  /** Replaces whatever is at `path`, or only removes it. It does nothing if the path leads out of the copy. */
  put(path: string, content?: string | Uint8Array, mode?: number): void {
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
    writeFileSync(path, content, { flag: 'wx', mode });
  }

  /** For one of `files`. It keeps its right to be run. */
  rewrite(path: string, text: string): void {
    this.put(path, text, statSync(path).mode);
  }

  /** For a text in which the copy's own path would only be clutter. */
  withoutFolder(text: string): string {
    return text.replaceAll(this.folder + sep, '');
  }
}
