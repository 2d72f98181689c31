import type { Account } from './account.js';

/** Who is asking. Games and classes only hand it on, to the limits and the workers, which charge it. */
export interface Caller {
  readonly account: Account;
  /** The instructor's class key, or a student's token. */
  readonly credential?: string | undefined;
}
