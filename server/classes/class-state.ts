import { refuse } from '@mazecast/shared/basics/result';
import type { ChosenOptions } from '@mazecast/shared/games/options';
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
  readonly options: ChosenOptions;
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

/** What a class's log adds up to. */
export interface ClassState {
  /** How many entries went into it. A game uses this to tell newer settings from older. */
  readonly version: number;
  readonly name: string;
  readonly keyHash: string;
  readonly settings: ClassSettings;
  readonly students: ReadonlyMap<string, Student>;
  readonly rounds: readonly Round[];
  /** Set while a round has turned watching off, to be turned on again after it. */
  readonly restoresWatching: boolean;
  readonly unpausedAt: number;
  readonly announcement: { readonly number: number; readonly text: string } | null;
  readonly spotlight: string | null;
  readonly isDeleted: boolean;
}

export const NO_CLASS = refuse('no-class', 'There is no class with that code.');

export function openRound({ rounds }: ClassState): Round | undefined {
  const latest = rounds.at(-1);
  return latest?.isOpen ? latest : undefined;
}

export function enrolledStudents({ students }: ClassState): Student[] {
  return [...students.values()].filter((student) => !student.isRemoved);
}

export function currentGameId(student: Student | undefined): string | undefined {
  return student?.attempts.at(-1)?.game;
}

/** Names that look the same on the wall are the same name. */
export function findByName(state: ClassState, name: string): Student | undefined {
  const wanted = looks(name);
  return enrolledStudents(state).find((student) => looks(student.name) === wanted);
}

function looks(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

export const classFolding: Folding<ClassState, ClassEntry> = {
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
      restoresWatching: false,
      unpausedAt: 0,
      announcement: null,
      spotlight: null,
      isDeleted: false,
    };
  },

  fold: (state, entry) => ({
    ...state,
    ...changeFor(state, entry),
    version: state.version + 1,
  }),
};

function changeFor(state: ClassState, entry: ClassEntry): Partial<ClassState> {
  switch (entry.type) {
    case 'student':
      return withStudent(state, entry.student, () => ({
        name: entry.name,
        tokenHash: entry.tokenHash,
      }));
    case 'attempt':
      return withStudent(state, entry.student, ({ attempts }) => ({
        attempts: [...attempts, entry.attempt],
      }));
    case 'handover':
      return withStudent(state, entry.student, ({ attempts }) => ({
        attempts: attempts.with(-1, entry.attempt),
      }));
    case 'rename':
      return withStudent(state, entry.student, () => ({ name: entry.name }));
    case 'release':
      return withStudent(state, entry.student, () => ({ tokenHash: null }));
    case 'remove': {
      const spotlight = state.spotlight === entry.student ? null : state.spotlight;
      return { ...withStudent(state, entry.student, () => ({ isRemoved: true })), spotlight };
    }
    case 'set':
      return {
        settings: { ...state.settings, ...entry.settings },
        restoresWatching: state.restoresWatching && entry.settings.watching === undefined,
        unpausedAt: entry.settings.paused === false ? entry.at : state.unpausedAt,
      };
    case 'start-round': {
      const { rounds, settings } = withRoundEnded(state);
      // Under a shared seed, watching one game shows where the monsters will go in all of them.
      const hides = entry.plan.seed !== undefined && settings.watching;
      return {
        rounds: [...rounds, { ...entry.plan, number: rounds.length + 1, isOpen: true }],
        settings: { ...settings, watching: settings.watching && !hides },
        restoresWatching: hides,
        spotlight: null,
      };
    }
    case 'end-round':
      return withRoundEnded(state);
    case 'announce':
      return {
        announcement: entry.text === null ? null : { number: state.version, text: entry.text },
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
  { students }: ClassState,
  id: string,
  change: (student: Student) => Partial<Student>,
): Partial<ClassState> {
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
  restoresWatching,
}: ClassState): Pick<ClassState, 'rounds' | 'settings' | 'restoresWatching'> {
  return {
    rounds: rounds.map((round) => (round.isOpen ? { ...round, isOpen: false } : round)),
    settings: { ...settings, watching: settings.watching || restoresWatching },
    restoresWatching: false,
  };
}
