import { Allowance, type Rate } from './limits.js';
import { time } from './time.js';

const HALF_LIFE_MS = 5000;
/** An address's work counts this little against each of its connections, since it may be a whole school's. */
const ADDRESS_WEIGHT = 0.002;

/** What a connection, an address or a job in the background has cost lately. */
export class Account {
  /** Set once the client has left, and work for it is of no more use. */
  isGone = false;
  lastWrongGuessAt = -Infinity;
  private spentMs = 0;
  private spentAt = 0;
  private allowances: Map<Rate, Allowance> | undefined;

  /** `shared` is the account of a connection's address. */
  constructor(
    readonly address = '',
    readonly shared?: Account,
  ) {}

  /** CPU time, of which half is forgotten every five seconds. */
  recentMs(now = time.now()): number {
    return this.spentMs * 2 ** ((this.spentAt - now) / HALF_LIFE_MS);
  }

  /** Whoever has the least is served first. */
  load(now: number): number {
    return this.recentMs(now) + ADDRESS_WEIGHT * (this.shared?.recentMs(now) ?? 0);
  }

  charge(ms: number, now = time.now()): void {
    this.spentMs = this.recentMs(now) + ms;
    this.spentAt = now;
    this.shared?.charge(ms, now);
  }

  /** Made when first asked for, since most connections only watch. */
  allowance(rate: Rate): Allowance {
    let allowance = this.allowances?.get(rate);
    if (!allowance) (this.allowances ??= new Map()).set(rate, (allowance = new Allowance(rate)));
    return allowance;
  }
}
