import { refuse } from '@mazecast/shared/basics/result';
import type { GameOptions } from '@mazecast/shared/engine/ruleset';
import type { ClassSettings } from '@mazecast/shared/protocol/class-messages';
import type { ChosenLevel } from '../levels/catalog.js';
import type { Folding } from '../store/journal.js';

export interface Attempt {
  readonly game: string;
  readonly round: number | null;
  /** The hash of the request that led to it, so that a repeat finds it again. */
  readonly request: string;
  /** Replaces the game's own, once the student has moved to another device. */
  readonly tokenHash?: string;
}

export interface Student {
  readonly id: string;
  readonly name: string;
  /** Null while the name is released. */
  readonly tokenHash: string | null;
  readonly isRemoved: boolean;
  readonly attempts: readonly Attempt[];
}

export interface RoundPlan extends Omit<ChosenLevel, 'isPublic'> {
  readonly options: GameOptions;
  /** The hidden seed that all share, if they do. */
  readonly seed?: string | undefined;
}

export interface Round extends RoundPlan {
  readonly number: number;
  readonly isOpen: boolean;
}

/** Entries are stored data: add to them, and never change them. */
export type ClassEntry =
  | { readonly type: 'created'; readonly name: string; readonly keyHash: string }
  | {
      readonly type: 'student';
      readonly student: string;
      readonly name: string;
      readonly tokenHash: string;
    }
  | { readonly type: 'attempt' | 'handover'; readonly student: string; readonly attempt: Attempt }
  | { readonly type: 'set'; readonly settings: Partial<ClassSettings>; readonly at: number }
  | { readonly type: 'start-round'; readonly plan: RoundPlan }
  | { readonly type: 'end-round' | 'deleted' }
  | { readonly type: 'announce'; readonly text: string | null }
  | { readonly type: 'spotlight'; readonly student: string | null }
  | { readonly type: 'rename'; readonly student: string; readonly name: string }
  | { readonly type: 'release' | 'remove'; readonly student: string };

/** A class, as its log has it. */
export interface Roster {
  /** How many entries went into it. A game uses this to tell newer orders from older. */
  readonly version: number;
  readonly name: string;
  readonly keyHash: string;
  readonly settings: ClassSettings;
  readonly students: ReadonlyMap<string, Student>;
  readonly rounds: readonly Round[];
  /** Set while a round has turned watching off, to be turned on again after it. */
  readonly owesWatching: boolean;
  readonly unpausedAt: number;
  readonly announcement: { readonly number: number; readonly text: string } | null;
  readonly spotlight: string | null;
  readonly isDeleted: boolean;
}

export const NO_CLASS = refuse('no-class', 'There is no class with that code.');

export function openRound({ rounds }: Roster): Round | undefined {
  const latest = rounds.at(-1);
  return latest?.isOpen ? latest : undefined;
}

export function presentStudents({ students }: Roster): Student[] {
  return [...students.values()].filter((student) => !student.isRemoved);
}

export function currentGame(student: Student | undefined): string | undefined {
  return student?.attempts.at(-1)?.game;
}

/** Names that look the same on the wall are the same name. */
export function findByName(roster: Roster, name: string): Student | undefined {
  const wanted = looks(name);
  return presentStudents(roster).find((student) => looks(student.name) === wanted);
}

function looks(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

export const classFolding: Folding<Roster, ClassEntry> = {
  missing: NO_CLASS,

  open(first) {
    if (first.type !== 'created') throw new Error(`A class's log begins with "${first.type}".`);
    return {
      version: 1,
      name: first.name,
      keyHash: first.keyHash,
      settings: {
        paused: false,
        locked: false,
        watching: true,
        audience: true,
        odds: 'instructor',
      },
      students: new Map(),
      rounds: [],
      owesWatching: false,
      unpausedAt: 0,
      announcement: null,
      spotlight: null,
      isDeleted: false,
    };
  },

  fold: (roster, entry) => ({
    ...roster,
    ...changeFor(roster, entry),
    version: roster.version + 1,
  }),
};

function changeFor(roster: Roster, entry: ClassEntry): Partial<Roster> {
  switch (entry.type) {
    case 'student':
      return withStudent(roster, entry.student, () => ({
        name: entry.name,
        tokenHash: entry.tokenHash,
      }));
    case 'attempt':
      return withStudent(roster, entry.student, ({ attempts }) => ({
        attempts: [...attempts, entry.attempt],
      }));
    case 'handover':
      return withStudent(roster, entry.student, ({ attempts }) => ({
        attempts: attempts.with(-1, entry.attempt),
      }));
    case 'rename':
      return withStudent(roster, entry.student, () => ({ name: entry.name }));
    case 'release':
      return withStudent(roster, entry.student, () => ({ tokenHash: null }));
    case 'remove': {
      const spotlight = roster.spotlight === entry.student ? null : roster.spotlight;
      return { ...withStudent(roster, entry.student, () => ({ isRemoved: true })), spotlight };
    }
    case 'set':
      return {
        settings: { ...roster.settings, ...entry.settings },
        owesWatching: roster.owesWatching && entry.settings.watching === undefined,
        unpausedAt: entry.settings.paused === false ? entry.at : roster.unpausedAt,
      };
    case 'start-round': {
      const { rounds, settings } = withRoundEnded(roster);
      // A game that is seen gives away where the monsters will go in everyone's.
      const hides = entry.plan.seed !== undefined && settings.watching;
      return {
        rounds: [...rounds, { ...entry.plan, number: rounds.length + 1, isOpen: true }],
        settings: { ...settings, watching: settings.watching && !hides },
        owesWatching: hides,
        spotlight: null,
      };
    }
    case 'end-round':
      return withRoundEnded(roster);
    case 'announce':
      return {
        announcement: entry.text === null ? null : { number: roster.version, text: entry.text },
      };
    case 'spotlight':
      return { spotlight: entry.student };
    case 'deleted':
      return { isDeleted: true };
    default:
      return {};
  }
}

function withStudent(
  { students }: Roster,
  id: string,
  change: (student: Student) => Partial<Student>,
): Partial<Roster> {
  const student = students.get(id) ?? {
    id,
    name: '',
    tokenHash: null,
    isRemoved: false,
    attempts: [],
  };
  return { students: new Map(students).set(id, { ...student, ...change(student) }) };
}

function withRoundEnded({
  rounds,
  settings,
  owesWatching,
}: Roster): Pick<Roster, 'rounds' | 'settings' | 'owesWatching'> {
  return {
    rounds: rounds.map((round) => (round.isOpen ? { ...round, isOpen: false } : round)),
    settings: { ...settings, watching: settings.watching || owesWatching },
    owesWatching: false,
  };
}
