import { statSync } from 'node:fs';
import type { Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';
import { likelihoodOf } from './likelihood.js';

/** How programs, object files and Java's classes begin on Linux, macOS and Windows. */
const BINARY = /^(7f454c46|cffaedfe|cafebabe|4d5a..00)/;

/** What a language builds a hand-in with. */
export class Builder {
  constructor(
    readonly scratch: Scratch,
    /** Runs one step of a build, and gives what went wrong, if anything. */
    readonly run: (command: readonly string[], cwd: string) => Promise<Unusable | undefined>,
    /** The fault to report for one of a language's tools that is not installed. */
    readonly lackOf: (tool: string) => Unusable,
  ) {}

  /** What was handed in may be stale, or built for another system. A copy does not keep the times that would show it. */
  removeBuilt(): void {
    for (const path of [...this.binaries(), ...this.files(/\.(o|gch)$/)]) this.scratch.put(path);
  }

  builtProgram(): string | undefined {
    // Windows has no bit that says what can be run.
    const isProgram = (path: string): boolean =>
      /\.exe$/i.test(path) || ((statSync(path).mode & 0o100) > 0 && !/\.(o|so|class)$/.test(path));
    return this.binaries().find(isProgram);
  }

  /** Those that match, with the likeliest to be the game first. */
  files(pattern: RegExp): string[] {
    const { scratch } = this;
    return scratch
      .files()
      .filter((path) => pattern.test(path))
      .map((path) => ({ path, likelihood: likelihoodOf(scratch.nameOf(path)) }))
      .sort((a, b) => b.likelihood - a.likelihood)
      .map(({ path }) => path);
  }

  private binaries(): string[] {
    return this.files(/^/).filter((path) => BINARY.test(this.scratch.headOf(path)));
  }
}
