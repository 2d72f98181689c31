import type { LiveGame } from '../games/live-game.js';
import type { Connection, Topic } from '../games/publishing.js';
import type { Journal } from '../store/journal.js';
import type { Scores } from './results/scores.js';
import type { ClassEntry, ClassState } from './state/class-state.js';

/** What a connection is in a class. `live` is the game that it plays or watches. */
export type ClassRole =
  | { readonly kind: 'instructor' }
  | { readonly kind: 'student'; readonly live: LiveGame }
  | {
      readonly kind: 'spectator';
      readonly live: LiveGame;
      readonly credential: string | undefined;
    };

/** What a live class's `Wall` sees of it. */
export interface HostClass {
  readonly state: ClassState;
  readonly journal: Journal<ClassState, ClassEntry>;
  readonly scores: Scores;
  readonly connections: ReadonlyMap<Connection, ClassRole>;
  readonly students: Topic;
  readonly instructors: Topic;
}

export function studentIdOf({ state }: LiveGame): string {
  return state.created.class?.student ?? '';
}
