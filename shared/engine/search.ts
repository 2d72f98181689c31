import type { Finding } from './level.js';

/** Steps that a search may take. Counted, not timed, so that a level gets the same answer everywhere. */
export class Budget {
  constructor(private left: number) {}

  /** False once the budget is used up. */
  spend(steps: number): boolean {
    this.left -= steps;
    return this.left >= 0;
  }
}

/** A few seconds at the very most. */
export const SEARCH_STEPS = 12_000_000;

/** Whether a level can be won, monsters aside. Null where the budget ran out first. */
export interface Winnability {
  readonly winnable: boolean | null;
  /** What is out of reach, or why the search gave up. `floor` counts from 0. */
  readonly findings: readonly (Finding & { readonly floor: number })[];
}

/** A number of moves, null where there is no way, or `unknown` where the budget ran out first. */
export type Distance = number | null | 'unknown';

export interface Routes {
  /** For each floor: from its start, with no key and no teleport. */
  readonly floors: readonly Distance[];
  /** For the whole level: with keys carried upstairs and lucky teleports. */
  readonly level: Distance;
}

export function outOfReach(
  floor: number,
  square: Finding['square'],
  cause: string,
  fix: string,
): Winnability {
  const message = `This level cannot be won: ${cause}`;
  return {
    winnable: false,
    findings: [{ floor, square, severity: 'warning', code: 'unwinnable', message, fix }],
  };
}
