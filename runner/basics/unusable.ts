import { codeOf } from '@mazecast/shared/basics/errors';
import { NOT_CHECKED } from '@mazecast/shared/referee/report';

/** A hand-in cannot be unpacked, built or run. `output` is what its build or its program printed, once it has got that far. */
export class Unusable extends Error {
  constructor(
    message: string,
    readonly output?: string,
  ) {
    super(message);
  }
}

/** This computer is the cause, and not the hand-in. `cause` begins in lower case, and ends with what to do. */
export class MachineFault extends Unusable {
  constructor(cause: string, output?: string) {
    super(`${NOT_CHECKED}, through no fault of its own: ${cause}`, output);
  }
}

export const DISK_FULL =
  'the disk for temporary files is full. Make room there, or name another folder in TMPDIR.';
const OVERLOADED = 'this computer has run out of memory, processes or open files. Try it again.';

/** For an error that one of our own calls has thrown. */
export function machineFaultIn(error: unknown): MachineFault | undefined {
  if (error instanceof MachineFault) return error;
  const code = String(codeOf(error));
  if (['ENOSPC', 'EDQUOT'].includes(code)) return new MachineFault(DISK_FULL);
  const isOverloaded =
    ['ENOMEM', 'EAGAIN', 'EMFILE', 'ENFILE'].includes(code) ||
    (error instanceof Error && /^(forkpty|posix_spawnp)\S* failed/.test(error.message));
  return isOverloaded ? new MachineFault(OVERLOADED) : undefined;
}
