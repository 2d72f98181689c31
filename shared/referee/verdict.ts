import type { Evidence } from './trial.js';

export type Verdict = 'pass' | 'variant' | 'fail' | 'unknown';

export interface RuleVerdict {
  readonly id: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** The ids of the variants that were seen. */
  readonly variants?: readonly string[];
  readonly evidence?: Evidence;
}
