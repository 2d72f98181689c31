import type { Unusable } from '../basics/unusable.js';
import type { Builder } from './builder.js';

/** One way to start a program. */
export interface Launch {
  readonly command: readonly string[];
  readonly cwd: string;
  /** How it was found and built, as a sentence. */
  readonly how?: string | undefined;
}

export type Built = Launch | Unusable;
export type Build = () => Built | Promise<Built>;

export interface Language {
  readonly name: string;
  /** The names of its source files. */
  readonly files: RegExp;
  /** Those of them that cannot be run as they are. */
  readonly compiled?: RegExp;
  /** What shows that a source holds a main function. */
  readonly main: RegExp;
  /** In a crash's output: the name of the error, as the first group, and its place in the source. */
  readonly trace?: { readonly error: RegExp; readonly place: RegExp };
  /** What its runtime says when a command names a program that is not there. */
  readonly notStarted?: RegExp;
  /** One for each main function, the likeliest first. */
  builds(builder: Builder): Build[];
  /** For a course file that says how a compiled program is run, and not how it is built. */
  buildForCourse?(builder: Builder): Promise<Built> | undefined;
  /** For a bot that is one file, which has the student's name. */
  renameLoneFile?(builder: Builder, path: string): void;
}
