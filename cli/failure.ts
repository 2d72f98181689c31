import type { Result } from '@mazecast/shared/basics/result';

export const REFUSED = 1;
export const WRONG_USAGE = 2;

/** Ends a command with a message and no stack trace. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status = REFUSED,
  ) {
    super(message);
  }
}

export function orFail<Value>(result: Result<Value>, prefix = ''): Value {
  if (!result.ok) throw new Failure(prefix + result.message);
  return result.value;
}
