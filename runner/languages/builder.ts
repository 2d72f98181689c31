import { statSync } from 'node:fs';
import type { Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';

/** How programs, object files and Java's classes begin on Linux, macOS and Windows. */
const BINARY = ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'];

/** What a language builds a hand-in with. */
export class Builder {
  constructor(
    readonly scratch: Scratch,
    /** Runs one step of a build, and gives what went wrong, if anything. */
    readonly run: (command: readonly string[], cwd: string) => Promise<Unusable | undefined>,
  ) {}

  /** What was handed in may be stale, or built for another system. A copy does not keep the times that would show it. */
  removeBuilt(): void {
    for (const path of [...this.binaries(), ...this.sources(/\.(o|gch)$/)]) this.scratch.put(path);
  }

  builtProgram(): string | undefined {
    const isProgram = (path: string): boolean =>
      (statSync(path).mode & 0o100) > 0 && !/\.(o|so|class)$/.test(path);
    return byLikelihood(this.binaries().filter(isProgram))[0];
  }

  /** The source files that match, with those in folders of backups or tests last. */
  sources(pattern: RegExp): string[] {
    const isSpare = (path: string): number =>
      Number(
        /(^|\/)(\.|(backups?|old|bak|tests?|cmake-build[^/]*|CMakeFiles)\/)/i.test(
          this.scratch.nameOf(path),
        ),
      );
    return this.scratch
      .files()
      .filter((path) => pattern.test(path))
      .sort((a, b) => isSpare(a) - isSpare(b));
  }

  /** Without its comments, in which a main function may have been left. */
  codeOf(path: string): string {
    return this.scratch.textOf(path).replace(/\/\*[^]*?(\*\/|$)|\/\/.*/g, '');
  }

  private binaries(): string[] {
    return this.scratch.files().filter((path) => BINARY.includes(this.scratch.headOf(path)));
  }
}

/** Sorts files that have a main function, the likeliest game first. */
export function byLikelihood(paths: readonly string[]): string[] {
  const score = (path: string): number => {
    const name = path.split(/[\\/]/).at(-1) ?? '';
    return (
      Number(/main|project|driver|game|play|run/i.test(name)) -
      2 * Number(/test|demo|temp|example/i.test(name))
    );
  };
  return paths.toSorted((a, b) => score(b) - score(a));
}
