import { causeOf } from '@mazecast/shared/basics/errors';
import { NOT_CHECKED, type Findings } from '@mazecast/shared/referee/report';
import { MachineFault, machineFaultIn, Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';

/** For a hand-in that could not be refereed. */
export function findingsOf(error: unknown, scratch?: Scratch): Findings {
  const known = machineFaultIn(error) ?? error;
  if (!(known instanceof Unusable)) {
    const cause = scratch?.withoutFolder(causeOf(error)) ?? causeOf(error);
    return { rules: [], problem: `${NOT_CHECKED}: ${cause}` };
  }
  const { message: problem, output } = known;
  return {
    rules: [],
    problem,
    output,
    ...(known instanceof MachineFault && { isMachineFault: true }),
  };
}
