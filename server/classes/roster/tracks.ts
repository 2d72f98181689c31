// A student has a list of played games and a list of casts. These are the class's rules for each.
import { accept, refuse } from '@mazecast/shared/basics/result';
import type { EndReason } from '@mazecast/shared/engine/scene';
import type { Answer } from '../../basics/failures.js';
import type { GamePlan } from '../../games/game-starter.js';
import type { GameKind } from '../../games/game-state.js';
import type { StoredLevels } from '../../levels/stored-levels.js';
import type { Draft } from '../../store/journal.js';
import { openRound } from '../state/class-state.js';
import type { Attempt, ClassEntry, ClassState, Student } from '../state/class-state.js';
import { takeName, type Enrolled } from './names.js';

/** What a student has asked to play. */
export interface Wish {
  /** What to play outside a round. */
  readonly ownPlan: () => Promise<Answer<GamePlan>>;
  readonly hasOwnSeed: boolean;
}

type ClassPlan = Omit<GamePlan, 'isPublic'> & { readonly round: number | null };

export interface Track {
  readonly list: 'attempts' | 'casts';
  /** The type of the entry that adds to that list. */
  readonly entry: 'attempt' | 'cast';
  /** Whether whoever claims a released name carries on with its game, so that a change of device costs no attempt. */
  readonly carriesOver: boolean;
  plan(
    state: ClassState,
    previous: Attempt | undefined,
    wish: Wish,
    levels: StoredLevels,
  ): Promise<Answer<ClassPlan>>;
  takeName(draft: Draft<ClassState, ClassEntry>, student: Enrolled): void;
  /** Why the class ends this game, though it is the student's newest. */
  endingOf(state: ClassState, attempt: Attempt): EndReason | undefined;
}

const played: Track = {
  list: 'attempts',
  entry: 'attempt',
  carriesOver: true,
  async plan(state, previous, { ownPlan, hasOwnSeed }, levels) {
    const round = openRound(state);
    const isOwed =
      previous?.lesson !== state.lessons.length ||
      (round !== undefined && previous.round !== round.number);
    if (!round) {
      const own = await ownPlan();
      return own.ok ? accept({ ...own.value, round: null, isOwed }) : own;
    }
    if (hasOwnSeed)
      return refuse('bad-options', 'In a round the server chooses the seed. Leave yours out.');
    const { source, seed, options: choices, number, rulesetVersion = 1 } = round;
    const level = await levels.resolve(round.level);
    return accept({ level, source, seed, rulesetVersion, choices, round: number, isOwed });
  },
  takeName(draft, { entry }) {
    if (entry) draft.add(entry);
  },
  endingOf(state, { round, lesson }) {
    const open = openRound(state)?.number ?? null;
    if (round !== null && round !== open) return 'round-over';
    return round !== open || lesson !== state.lessons.length ? 'superseded' : undefined;
  },
};

/** A cast is in no round, and leaves the student's played game as it is. */
const cast: Track = {
  list: 'casts',
  entry: 'cast',
  carriesOver: false,
  async plan({ courses }, _previous, { ownPlan }) {
    const own = await ownPlan();
    if (!own.ok) return own;
    const course = courses.get(own.value.level.ruleset);
    const terms = course ? { skip: course.skip, faults: course.faults } : own.value.cast;
    return accept({ ...own.value, cast: terms, round: null });
  },
  takeName,
  endingOf: () => undefined,
};

export const TRACKS: Readonly<Record<GameKind['name'], Track>> = { played, cast };

export function newestOn({ list }: Track, student: Student | undefined): Attempt | undefined {
  return student?.[list].at(-1);
}
