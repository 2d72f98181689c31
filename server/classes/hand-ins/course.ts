import { oncePer } from '@mazecast/shared/basics/once';
import { unwrap } from '@mazecast/shared/basics/result';
import { NO_COURSE, parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import type { ClassState } from '../state/class-state.js';

const parsed = oncePer((referee: Referee) =>
  oncePer(({ text }: { readonly text: string }) =>
    unwrap(parseCourse(text, referee, 'The course file')),
  ),
);

/** It is the same object until the class's course file changes. */
export function courseIn({ courses }: ClassState, referee: Referee): Course {
  const kept = courses.get(referee.ruleset.id);
  return kept ? parsed(referee)(kept) : NO_COURSE;
}
