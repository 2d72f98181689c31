import { refuse } from '@mazecast/shared/basics/result';
import type { Status } from '@mazecast/shared/engine/scene';
import type { ChosenOptions } from '@mazecast/shared/games/options';
import type { ChecklistRow } from '@mazecast/shared/protocol/checklists';
import type { ClassSettings } from '@mazecast/shared/protocol/class-messages';
import type { CastTerms } from '@mazecast/shared/referee/cast-judge';
import type { ChosenLevel } from '../../levels/catalog.js';
import type { LevelReference } from '../../levels/stored-levels.js';
import type { HandedIn, HandIn, KeptVerdict } from './hand-in-state.js';
import { lookAlike, formsOf, type NameForms } from './name-forms.js';
import type { DeskState, PaperEntry } from './paper-state.js';

export interface Attempt {
  readonly game: string;
  readonly round: number | null;
  readonly lesson: number;
  /** Its place in the class's log. */
  readonly order: number;
  /** The hash of the request that led to it, so that a repeat finds it again. */
  readonly request: string;
  /** Replaces the game's own, once the student has moved to another device. */
  readonly tokenHash?: string;
  /** Kept once the game is over, so that results need not load it. */
  readonly outcome?: AttemptOutcome;
}

/** An attempt's lesson and order follow from its place in the log. */
export type NewAttempt = Omit<Attempt, 'lesson' | 'order'>;

/** How a game stands. */
export interface AttemptOutcome {
  readonly level: string;
  /** The catalog's id, which tells two uploads of one name apart. */
  readonly source?: string | undefined;
  readonly options: ChosenOptions;
  readonly startedAt: number;
  readonly status: Status;
  readonly turns: number;
  readonly progress: number;
  readonly seconds: number;
  readonly isSteered?: boolean | undefined;
  /** The chance lost to mistakes. It is null where there are no odds, and absent until it has been worked out. */
  readonly givenAway?: number | null | undefined;
}

export interface KeptOutcome extends AttemptOutcome {
  readonly student: string;
  readonly game: string;
}

export interface Student {
  readonly id: string;
  readonly name: string;
  readonly forms: NameForms;
  /** Null while the name is released. */
  readonly tokenHash: string | null;
  readonly isRemoved: boolean;
  readonly namedAt?: number | undefined;
  readonly attempts: readonly Attempt[];
  /** Apart from the attempts, so that a cast ends no game and counts in no results. */
  readonly casts: readonly Attempt[];
  /** Whether they were last busy with a cast. */
  readonly isCasting: boolean;
  /** The last of each game, and the newest first. */
  readonly checklists: readonly (KeptChecklist & Pick<Attempt, 'lesson' | 'order'>)[];
  /** The oldest first. */
  readonly handIns: readonly HandIn[];
  /** Given with their first checklist. */
  readonly number?: number | undefined;
  /** The lessons in which they began a game or a cast, sent a checklist or a hand-in, watched or raised a hand. */
  readonly lessons: readonly number[];
  /** While it is raised. `order` is its place in the class's log. */
  readonly hand?: { readonly order: number; readonly note: string | undefined } | undefined;
  readonly reply?: { readonly number: number; readonly text: string } | undefined;
}

export interface Assistant {
  readonly id: string;
  readonly name: string;
  readonly keyHash: string;
}

/** A checklist without its messages and evidence, which are in the attachment with that hash. */
export type KeptChecklist = Pick<
  ChecklistRow,
  'ruleset' | 'at' | 'runs' | 'hasProblem' | 'verdicts' | 'failedRuns' | 'handIn'
> & {
  /** For a hand-in's, the attachment is that of its verdict. */
  readonly hash: string;
  /** The `number` of the course file by which a hand-in was refereed. */
  readonly course?: number | undefined;
};

/** A course file, and what the server needs of it. */
interface KeptCourse extends CastTerms {
  readonly text: string;
}

interface RoundPlan extends Pick<ChosenLevel, 'source'> {
  readonly level: LevelReference;
  readonly options: ChosenOptions;
  /** The hidden seed that all share, if they do. */
  readonly seed?: string | undefined;
  /** An upgrade in mid-round must not give latecomers other rules. A round that names none has version 1. */
  readonly rulesetVersion?: number | undefined;
}

export interface Round extends RoundPlan {
  readonly number: number;
  readonly lesson: number;
  readonly isOpen: boolean;
}

/** Entries are stored data: add to them, and never change them. */
export type ClassEntry =
  | PaperEntry
  | { readonly type: 'created'; readonly name: string; readonly keyHash: string }
  | {
      readonly type: 'student';
      readonly student: string;
      readonly name: string;
      readonly tokenHash: string;
      /** Given where the name was taken without a game. */
      readonly at?: number;
    }
  | {
      readonly type: 'attempt' | 'handover' | 'cast';
      readonly student: string;
      readonly attempt: NewAttempt;
    }
  | { readonly type: 'activity'; readonly student: string; readonly isCasting: boolean }
  | { readonly type: 'checklist'; readonly student: string; readonly checklist: KeptChecklist }
  | ({ readonly type: 'hand-in'; readonly student: string } & HandedIn)
  | {
      readonly type: 'verdict';
      readonly student: string;
      readonly id: string;
      readonly verdict: KeptVerdict;
      /** Left out after a fault of the server's. */
      readonly checklist: KeptChecklist | undefined;
    }
  | {
      readonly type: 'hand-in-fault';
      readonly student: string;
      readonly id: string;
      readonly notBefore: number | undefined;
    }
  | { readonly type: 'run-again'; readonly ruleset: string | undefined }
  | { readonly type: 'course'; readonly ruleset: string; readonly course: KeptCourse | null }
  | { readonly type: 'outcomes'; readonly outcomes: readonly KeptOutcome[] }
  | { readonly type: 'set'; readonly settings: Partial<ClassSettings>; readonly at: number }
  | { readonly type: 'start-round'; readonly plan: RoundPlan }
  | { readonly type: 'end-round' | 'deleted' | 'approved' }
  | { readonly type: 'lesson'; readonly at: number; readonly releasesNames: boolean }
  | { readonly type: 'key'; readonly keyHash: string }
  | ({ readonly type: 'assistant' } & Assistant)
  | { readonly type: 'revoke'; readonly id: string }
  | { readonly type: 'announce'; readonly text: string | null }
  | { readonly type: 'spotlight'; readonly student: string | null; readonly at?: number }
  | { readonly type: 'rename'; readonly student: string; readonly name: string }
  | { readonly type: 'release'; readonly student: string | null }
  | { readonly type: 'merge'; readonly student: string; readonly into: string }
  | { readonly type: 'present'; readonly student: string }
  | {
      readonly type: 'hand';
      readonly student: string;
      readonly isRaised: boolean;
      readonly note?: string | undefined;
    }
  | { readonly type: 'reply'; readonly student: string; readonly text: string | null }
  | { readonly type: 'numbers'; readonly isShown: boolean }
  | { readonly type: 'remove'; readonly student: string; readonly at?: number };

/** What a class's log adds up to. */
export interface ClassState extends DeskState {
  /** How many entries went into it. A game uses this to tell newer settings from older. */
  readonly version: number;
  readonly name: string;
  readonly keyHash: string;
  /** What the spotlight's lasting address calls the class. It outlasts a new key, and gives neither key nor code away. */
  readonly spotlightId: string;
  readonly assistants: readonly Assistant[];
  readonly settings: ClassSettings;
  readonly students: ReadonlyMap<string, Student>;
  /** For each student who was merged into another: that one's id. Their games still name the old one. */
  readonly mergedInto: ReadonlyMap<string, string>;
  readonly rounds: readonly Round[];
  /** When each lesson began. The first begins with the class, and has no time. */
  readonly lessons: readonly (number | undefined)[];
  /** Set while a round has turned watching off, to be turned on again after it. */
  readonly restoresWatching: boolean;
  /** When a pause or a spotlight last let the class go on. */
  readonly resumedAt: number;
  readonly announcement: { readonly number: number; readonly text: string } | null;
  readonly spotlight: string | null;
  /** The spotlight fell on a cast during a fair race, so it must not go on to that student's game. */
  readonly isSpotlightOnCasts: boolean;
  readonly hasNumbers: boolean;
  /** By ruleset. `number` is its place in the class's log. */
  readonly courses: ReadonlyMap<string, KeptCourse & { readonly number: number }>;
  /** Staff have made it, or vouched for it, so it may take hand-ins. */
  readonly isApproved: boolean;
  readonly lastVerdictAt: number;
  readonly isDeleted: boolean;
}

export const NO_CLASS = refuse('no-class', 'There is no class with that code.');
export const NO_STUDENT = refuse('no-student', 'There is no such student in this class.');

export function openRound({ rounds }: ClassState): Round | undefined {
  const latest = rounds.at(-1);
  return latest?.isOpen ? latest : undefined;
}

export function lastRoundOfLesson({ rounds, lessons }: ClassState): Round | undefined {
  const latest = rounds.at(-1);
  return latest?.lesson === lessons.length ? latest : undefined;
}

export function isFairRace(state: ClassState): boolean {
  return openRound(state)?.seed !== undefined;
}

/** By an id of theirs, also one from before a merge. */
export function findStudent(state: ClassState, id: string): Student | undefined {
  return state.students.get(state.mergedInto.get(id) ?? id);
}

export function isPresent(state: ClassState, { lessons }: Student): boolean {
  return lessons.at(-1) === state.lessons.length;
}

export function enrolledStudents({ students }: ClassState): Student[] {
  return [...students.values()].filter((student) => !student.isRemoved);
}

export function studentsByName(state: ClassState): Student[] {
  return enrolledStudents(state).sort((a, b) => a.name.localeCompare(b.name));
}

function currentGameId(student: Student | undefined): string | undefined {
  return student?.attempts.at(-1)?.game;
}

/** What the wall and the spotlight show of a student: their game or their cast, whichever they were last busy with. */
export function shownGameId(student: Student | undefined): string | undefined {
  return student?.isCasting ? student.casts.at(-1)?.game : currentGameId(student);
}

export function litGameId(state: ClassState): string | undefined {
  const student = state.students.get(state.spotlight ?? '');
  return state.isSpotlightOnCasts && isFairRace(state)
    ? student?.casts.at(-1)?.game
    : shownGameId(student);
}

/** Their game and their cast, either of which may be in play. */
export function newestGameIds(student: Student | undefined): string[] {
  return [student?.attempts.at(-1), student?.casts.at(-1)].flatMap((each) => each?.game ?? []);
}

export function allGamesOf(student: Student | undefined): Attempt[] {
  return student ? [...student.attempts, ...student.casts] : [];
}

/** Names that look the same on the wall are the same name. A class may hold two from before that was so. */
export function findByName(state: ClassState, name: string): Student | undefined {
  const wanted = formsOf(name);
  const alike = enrolledStudents(state).filter(({ forms }) => lookAlike(forms, wanted));
  return alike.find(({ forms }) => forms.plain === wanted.plain) ?? alike[0];
}
