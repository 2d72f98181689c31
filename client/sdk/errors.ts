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

/** Follows the cause of a failed connection, and is empty unless Node has refused the server's certificate for its issuer. */
export function adviceOnCertificate(cause: string): string {
  if (/in certificate chain|unable to (get|verify)/.test(cause))
    return ". If you trust the authority that issued the server's certificate, set NODE_EXTRA_CA_CERTS to that authority's file.";
  return /self.signed/.test(cause)
    ? ". If you trust the server's certificate, set NODE_EXTRA_CA_CERTS to its file."
    : '';
}
