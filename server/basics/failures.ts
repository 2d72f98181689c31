import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { refuse, type Refusal, type Result } from '@mazecast/shared/basics/result';
import type { ErrorCode } from '@mazecast/shared/protocol/errors';
import { time } from './time.js';

export type Refused = Refusal<ErrorCode>;
export type Answer<Value> = Result<Value, ErrorCode>;

/** The server cannot start, for a reason that its operator can fix. */
export class SetupError extends Error {}

/** A refusal found deep inside a request, such as its game being deleted under it. */
export class Interrupted extends Error {
  constructor(readonly refusal: Refused) {
    super(refusal.message);
  }
}

/** Ends work that nobody waits for any longer. */
export class ClientGone extends Interrupted {
  constructor() {
    super(refuse('busy', 'The work was stopped, because its client had left.'));
  }
}

/** The server has run short of something that it needs, such as file descriptors or a thread. */
export class Shortage extends Error {}

/** The storage cannot be reached or written just now. */
export class StoreAway extends Error {
  constructor(reason: string, cause?: unknown) {
    super(reason, { cause });
  }
}

/** A log that is in the store, but cannot be turned into a game or a class. No other is affected. */
export class Unreadable extends Interrupted {
  constructor(
    readonly log: string,
    refusal: Refused,
    override readonly cause?: unknown,
  ) {
    super(refusal);
  }
}

export function isShortage(error: unknown): boolean {
  return (
    error instanceof Shortage || ['EMFILE', 'ENFILE', 'ENOMEM'].includes(String(codeOf(error)))
  );
}

const SHORT = refuse(
  'busy',
  'The server is short of open files, threads or memory just now. Try again in a moment.',
);

/** An outage fails every request, and one line says as much as a thousand. */
const OUTAGE_LOG_GAP_MS = 5000;
const UNREADABLE_LOG_GAP_MS = 60 * 60_000;

export type Explain = (error: unknown) => Refused;

/** Makes the function that logs what was thrown, and words it for the client. */
export function explainer(log: Logger): Explain {
  const outagesLoggedAt = new Map<string, number>();
  const logOutage = (what: string, error: unknown): void => {
    if (time.now() - (outagesLoggedAt.get(what) ?? -Infinity) < OUTAGE_LOG_GAP_MS) return;
    outagesLoggedAt.set(what, time.now());
    log.error({ cause: causeOf(error) }, what);
  };
  const lastLogged = new LRUCache<string, true>({
    maxSize: 1000,
    sizeCalculation: () => 1,
    ttl: UNREADABLE_LOG_GAP_MS,
  });
  return (error) => {
    if (error instanceof Unreadable && !lastLogged.has(error.log)) {
      lastLogged.set(error.log, true);
      log.error(
        { log: error.log, cause: causeOf(error.cause ?? error) },
        'cannot read stored data',
      );
    }
    if (error instanceof Interrupted) return error.refusal;
    if (isShortage(error)) {
      logOutage('short of resources', error);
      return SHORT;
    }
    if (!(error instanceof StoreAway)) {
      log.error({ err: error }, 'request failed');
      return refuse('internal', 'The server hit a fault, and has logged it.');
    }
    logOutage('store unavailable', error);
    return refuse(
      'store-away',
      `The server cannot use its storage just now (${error.message}). Try again shortly.`,
    );
  };
}
