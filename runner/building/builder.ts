import { statSync } from 'node:fs';
import { Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';
import { plainLines, tailOf } from '../running/display.js';
import { confined } from '../running/sandbox.js';
import type { Confinement } from '../running/sandbox.js';
import { Terminal } from '../running/terminal.js';

/** One way to start a program. */
export interface Launch {
  readonly command: readonly string[];
  readonly cwd: string;
  /** How it was found and built, as a sentence. */
  readonly how?: string | undefined;
}

const LIMITS = { seconds: 120, cpuSeconds: 60 };
const MEGABYTES = 2048;
/** How programs, object files and Java's classes begin on Linux, macOS and Windows. */
const BINARY = ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'];
const NOT_FOUND = /(execvp (\S+): No such file|nice: .(\S+?).: No such file)/;

/** Where a hand-in is built. */
export class Builder {
  constructor(
    readonly scratch: Scratch,
    private readonly confinement: Confinement,
  ) {}

  /** Gives what went wrong, if anything. A makefile that goes on to run the game is stopped when that waits for a key. */
  async run(command: readonly string[], cwd: string): Promise<Unusable | undefined> {
    const terminal = new Terminal(
      { ...confined(command, cwd, this.confinement), megabytes: MEGABYTES },
      LIMITS,
    );
    const { text, status = 0, breakdown } = await terminal.answer('', { untilExit: true });
    await terminal.stop();
    if (status === 0 && !breakdown) return undefined;
    const lines = plainLines(text.replaceAll(`${this.scratch.folder}/`, ''));
    if (NOT_FOUND.test(lines[0] ?? ''))
      return new Unusable(
        `It cannot be built here, because ${command[0] ?? ''} is not installed.`,
        '',
      );
    // A compiler's first error is the one that matters.
    const first = Math.max(
      0,
      lines.findIndex((line) => /error|undefined reference/i.test(line)),
    );
    const isOutside = /\.\.\/\S+: No such file/.test(lines[first] ?? '');
    const advice = isOutside
      ? ' It needs a file from outside its folder: check the folder above.'
      : '';
    return breakdown?.isHang
      ? new Unusable(`It does not build: the build ${breakdown.what}.`, tailOf(lines))
      : new Unusable(`It does not build.${advice}`, tailOf(lines.slice(first, first + 20)));
  }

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
