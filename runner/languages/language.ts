import type { Node } from 'web-tree-sitter';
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

/** One program of a hand-in, or one way to build it. */
export interface Build {
  /** The file that it starts in, or else its makefile or folder. */
  readonly main: string;
  /** True if it is no program of its own: a second way to build one, or a module that another imports. */
  readonly isSpare?: boolean;
  run(): Built | Promise<Built>;
}

/** A piece of a source's text, and where it begins. */
export interface Span {
  readonly text: string;
  readonly at: number;
}

/** What the parser has found in one file. */
export interface Outline {
  readonly hasMain: boolean;
  /** What stands between the quotes of each string, as it is written. */
  readonly strings: readonly Span[];
  /** The files that it includes or imports. */
  readonly needs: readonly string[];
  /** The modules that it cannot do without. `isBound` is true where the source then uses a module's own name. */
  readonly imports?: readonly (Span & { readonly isBound: boolean })[];
  /** The functions and types that it uses, and the functions that it declares, where a stand-in might be needed. */
  readonly uses?: readonly string[];
  readonly declares?: readonly string[];
  /** Where `void` stands before main, as only Visual Studio allows in C++. */
  readonly voidMainAt?: number | undefined;
  /** The name that the file must have, where the language demands one. */
  readonly fileName?: string | undefined;
  /** The class that holds main, and its packages. */
  readonly mainClass?: { readonly packages: readonly string[]; readonly name: string | undefined };
}

export interface Source extends Outline {
  readonly path: string;
  readonly language: Language;
}

/** How to install a tool, by the system. */
export type Advice = Readonly<Record<'linux' | 'darwin' | 'win32', string>>;

export interface Language {
  readonly name: string;
  /** The name of its grammar for tree-sitter. */
  readonly grammar: string;
  /** The names of its source files. */
  readonly files: RegExp;
  /** Those of them that cannot be run as they are. */
  readonly compiled?: RegExp;
  /** The commands that build and run it. */
  readonly tools: Readonly<Record<string, Advice>>;
  /** In a crash's output: the name of the error, as the first group, and its place in the source. */
  readonly trace?: { readonly error: RegExp; readonly place: RegExp };
  /** What its runtime says when a command names a program that is not there. */
  readonly notStarted?: RegExp;
  /** A program that does nothing, with which a runner tests its tools. */
  readonly smallest: { readonly name: string; readonly text: string };
  outline(root: Node): Outline;
  /** One for each main function among its own `sources`, which come with the likeliest first. */
  builds(builder: Builder, sources: readonly Source[]): Build[];
  /** For a course file that says how a compiled program is run, and not how it is built. */
  buildForCourse?(builder: Builder, folder: string): Promise<Built> | undefined;
}
