import { oncePer } from '@mazecast/shared/basics/once';
import type { Result } from '@mazecast/shared/basics/result';
import type { Editions } from '@mazecast/shared/engine/edition';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { editionOf, NO_COURSE, parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import type { ClassState } from './state/class-state.js';

/** A game of one's own may have lost a rule that the file names. Its runners then say so. */
const readable = (read: Result<Course>): Course => (read.ok ? read.value : NO_COURSE);

const parsed = oncePer((referee: Referee) =>
  oncePer(({ text }: { readonly text: string }) =>
    readable(parseCourse(text, referee, 'The course file')),
  ),
);

/** It is the same object until the class's course file changes. */
export function courseIn({ courses }: ClassState, referee: Referee): Course {
  const kept = courses.get(referee.ruleset.id);
  return kept ? parsed(referee)(kept) : NO_COURSE;
}

export function editionsIn({ referees }: GameSet, state: ClassState): Editions {
  return Object.fromEntries(
    referees.flatMap((referee) => {
      const edition = editionOf(courseIn(state, referee));
      return edition ? [[referee.ruleset.id, edition]] : [];
    }),
  );
}

/** For a message, which leaves out what is empty. */
export function editionsField(gameSet: GameSet, state: ClassState): { editions?: Editions } {
  const editions = editionsIn(gameSet, state);
  return Object.keys(editions).length > 0 ? { editions } : {};
}
