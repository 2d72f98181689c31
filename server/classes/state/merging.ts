import { hashOf } from '../../basics/secrets.js';
import type { Attempt, Student } from './class-state.js';

/** No request can hold an empty token. */
const NOBODYS = hashOf('');

/** One student with the games of both, in the order in which they began. Of two devices, the one that began the last game keeps the name. */
export function merged(into: Student, other: Student): Student {
  const [latest, earlier] = lastBegun(other) > lastBegun(into) ? [other, into] : [into, other];
  const holder = latest.tokenHash === null && earlier.tokenHash !== null ? earlier : latest;
  const attempts = inOrder(into.attempts, other.attempts).map((attempt, index, all) =>
    // The newest game's token is good for "Play again", so the other device must lose it.
    index === all.length - 1 && !holder.attempts.includes(attempt)
      ? { ...attempt, request: NOBODYS, tokenHash: NOBODYS }
      : attempt,
  );
  const checklists = inOrder(into.checklists, other.checklists).reverse();
  return {
    ...holder,
    id: into.id,
    name: into.name,
    forms: into.forms,
    attempts,
    casts: inOrder(into.casts, other.casts),
    isCasting: latest.isCasting,
    checklists: firstOfEachGame(checklists),
    handIns: inOrder(into.handIns, other.handIns),
    number: into.number ?? other.number,
    lessons: [...new Set([...into.lessons, ...other.lessons])].sort((a, b) => a - b),
  };
}

export function firstOfEachGame(all: Student['checklists']): Student['checklists'] {
  return all.filter((each) => each === all.find(({ ruleset }) => ruleset === each.ruleset));
}

function lastBegun({ attempts, casts }: Student): number {
  return Math.max(attempts.at(-1)?.order ?? 0, casts.at(-1)?.order ?? 0);
}

function inOrder<Item extends Pick<Attempt, 'order'>>(
  some: readonly Item[],
  others: readonly Item[],
): Item[] {
  return [...some, ...others].sort((a, b) => a.order - b.order);
}
