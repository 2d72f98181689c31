import type { ErrorCode } from '@mazecast/shared/protocol/errors';

/** The server's codes, and three that arise in the client. */
export type FailureCode = ErrorCode | 'unreachable' | 'timeout' | 'closed';

export class MazecastError extends Error {
  override readonly name = 'MazecastError';

  constructor(
    readonly code: FailureCode,
    message: string,
    /** The whole answer, where it says more than the message. */
    readonly details?: unknown,
  ) {
    super(message);
  }
}

export interface WaitOptions {
  /** `Infinity` waits for ever. */
  readonly timeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}
