import type { LiveGame } from '../games/live-game.js';
import type { Connection, Topic } from '../games/publishing.js';
import type { Journal } from '../store/journal.js';
import type { Scores } from './results/scores.js';
import {
  findStudent,
  type ClassEntry,
  type ClassState,
  type Student,
} from './state/class-state.js';

/** What a connection is in a class. `live` is the game that it plays or watches. A watcher is a student with no game. */
export type ClassRole =
  | { readonly kind: 'instructor'; readonly credential: string }
  | { readonly kind: 'student'; readonly live: LiveGame }
  | { readonly kind: 'watcher'; readonly student: string; readonly credential: string }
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
  /** The students who are connected just to watch. */
  readonly audience: { readonly ids: ReadonlySet<string> };
  readonly students: Topic;
  readonly instructors: Topic;
}

export function ownerOf(state: ClassState, live: Pick<LiveGame, 'state'>): Student | undefined {
  return findStudent(state, live.state.created.class?.student ?? '');
}
