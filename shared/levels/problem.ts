import type { Finding } from '../engine/level.js';

/** A finding, placed in a file. Lines and columns count from 1, as in an editor. */
export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly code: string;
  readonly message: string;
  readonly fix?: string | undefined;
  /** The text of the line, for showing a caret under it. */
  readonly source?: string | undefined;
}

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** A file of noise would otherwise give tens of thousands of problems. */
const MOST_LISTED = 500;
const MOST_REPEATS = 20;
/** Enough for the widest board, indented. */
const LONGEST_SOURCE = 240;

/** Collects the problems of one file. */
export class Problems {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];

  constructor(readonly file: string) {}

  list(severity: Finding['severity'], problem: Problem): void {
    const list = severity === 'error' ? this.errors : this.warnings;
    if (list.length < MOST_LISTED) list.push(problem);
    else if (list.length === MOST_LISTED) {
      const message = `There are more than ${MOST_LISTED} ${severity}s in this file; the rest are not listed.`;
      const { line, column } = problem;
      list.push({ file: this.file, line, column, code: 'too-many-problems', message });
    }
  }

  place({ code, message, fix }: Omit<Finding, 'severity'>, line?: Line, column = 1): Problem {
    const source = line?.text.slice(0, LONGEST_SOURCE);
    return {
      file: this.file,
      line: line?.number ?? 1,
      column,
      code,
      message,
      ...(fix && { fix }),
      ...(source && { source }),
    };
  }

  error(code: string, message: string, fix: string, line?: Line, column?: number): void {
    this.list('error', this.place({ code, message, fix }, line, column));
  }

  warn(code: string, message: string, fix: string, line?: Line, column?: number): void {
    this.list('warning', this.place({ code, message, fix }, line, column));
  }
}

/** One mistake that is made all over a board, such as dots for floor, is one error. */
export function withoutRepeats(errors: readonly Problem[]): Problem[] {
  const counts = new Map<string, number>();
  for (const { message } of errors) counts.set(message, (counts.get(message) ?? 0) + 1);
  const orMore = errors.length > MOST_LISTED ? ' or more' : '';
  return errors.flatMap((error) => {
    const count = counts.get(error.message) ?? 0;
    if (count <= MOST_REPEATS) return count === 0 ? [] : error;
    counts.delete(error.message);
    return {
      ...error,
      message: `${error.message} This is the first of ${count}${orMore} such places.`,
    };
  });
}

export function inFileOrder(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((a, b) => a.line - b.line || a.column - b.column);
}

export function formatProblem({ file, line, column, message }: Problem): string {
  return `${file}:${line}:${column}: ${message}`;
}
