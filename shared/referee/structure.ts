// What the parser has found of a program's classes, and the checks that read it.
import type { RuleVerdict } from './verdict.js';

export interface Field {
  readonly name: string;
  /** Without blanks and packages, as in "ArrayList<String>". */
  readonly type: string;
  readonly line: number;
  readonly isPrivate: boolean;
  readonly isConstant: boolean;
}

export interface Method {
  readonly name: string;
  readonly line: number;
  readonly isConstructor: boolean;
  /** Their types. */
  readonly parameters: readonly string[];
  readonly isPrivate: boolean;
  readonly isEmpty: boolean;
  /** The name that it returns as it is. */
  readonly gives: string | undefined;
  /** The names that it sets to one of its parameters. */
  readonly sets: readonly string[];
  /** In the order of the text. */
  readonly calls: readonly { readonly name: string; readonly isInLoop: boolean }[];
}

export interface ClassOutline {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly fields: readonly Field[];
  readonly methods: readonly Method[];
}

export interface Seen {
  /** The likeliest first. Undefined for a hand-in in a language that is not read so. */
  readonly classes: readonly ClassOutline[] | undefined;
  readonly rules: readonly RuleVerdict[];
}

/** Something that a rubric may ask for, and that needs no playing of its own. */
export interface Check {
  readonly id: string;
  readonly demand: string;
  /** The rules whose verdicts it reads. */
  readonly needs?: readonly string[];
  /** Undefined if it holds. */
  examine(seen: Seen): Pick<RuleVerdict, 'verdict' | 'message'> | undefined;
}

export function verdictsOn(checks: readonly Check[], seen: Seen): RuleVerdict[] {
  return checks.map((check) => ({
    id: check.id,
    ...(check.examine(seen) ?? { verdict: 'pass', message: check.demand }),
  }));
}
