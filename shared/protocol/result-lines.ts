import type { ClassResults } from './class-bodies.js';

type Played = ClassResults['results'][number];
type Absence = ClassResults['absences'][number];

/** One line of a table of results. An absent student's line has no game. */
export type ResultLine = Absence & Partial<Omit<Played, keyof Absence>>;

/** Results and absences in one list: by lesson, then by round, with free play last. */
export function resultLines({ results, absences }: ClassResults): ResultLine[] {
  const place = ({ round }: ResultLine): number => round ?? Number.MAX_SAFE_INTEGER;
  return [...results, ...absences].sort((a, b) => a.lesson - b.lesson || place(a) - place(b));
}

export function outcomeOf({ status }: ResultLine): string {
  return status === 'playing' ? 'unfinished' : (status ?? 'absent');
}

/** A chance, or a sum of chances, in percentage points. */
export function inPoints(chance: number): number {
  return Math.round(chance * 1000) / 10;
}

export function inPercent(progress: number): number {
  return Math.floor(Math.round(progress * 1000) / 10);
}

/** The names of the options that are on, such as "diagonal". */
export function switchesOf({ options }: ResultLine): string {
  return Object.entries(options ?? {})
    .flatMap(([name, value]) => (value === true ? [name] : []))
    .join(', ');
}
