import type { ClassResults } from './class-results.js';

type Played = ClassResults['results'][number];
type Absence = ClassResults['absences'][number];

/** One line of a table of results. An absent student's line has no game. */
export type ResultLine = Absence &
  Partial<Omit<Played, keyof Absence>> & { readonly isUnreadable?: true };

/** Results and absences in one list: by lesson, then by round, with free play last. */
export function resultLines({ results, absences, unreadable = [] }: ClassResults): ResultLine[] {
  const place = ({ round }: ResultLine): number => round ?? Number.MAX_SAFE_INTEGER;
  const lost = unreadable.map((line) => ({ ...line, isUnreadable: true as const }));
  return [...results, ...lost, ...absences].sort(
    (a, b) => a.lesson - b.lesson || place(a) - place(b),
  );
}

export function outcomeOf({ status, isUnreadable }: ResultLine): string {
  if (isUnreadable) return 'unreadable';
  return status === 'playing' ? 'unfinished' : (status ?? 'absent');
}

/** A chance, or a sum of chances, in percentage points. */
export function inPoints(chance: number): number {
  return Math.round(chance * 1000) / 10;
}

export function inPercent(progress: number): number {
  return Math.floor(Math.round(progress * 1000) / 10);
}

/** The options that are not as usual, such as "diagonal, keyLimit 5". */
export function switchesOf({ options }: ResultLine): string {
  return Object.entries(options ?? {})
    .flatMap(([name, value]) =>
      value === true
        ? name
        : typeof value === 'number' && name !== 'floors'
          ? `${name} ${value}`
          : [],
    )
    .join(', ');
}
