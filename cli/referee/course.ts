import { existsSync } from 'node:fs';
import { COURSE_FILE } from '@mazecast/runner/basics/paths';
import { NO_COURSE, parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { orFail } from '../failure.js';
import { readText } from '../files.js';
import { complain } from '../terminal/text.js';

/** The file that is named, or else the usual one in the current folder, if it is there. */
export async function findCourse(named: string | undefined, referee: Referee): Promise<Course> {
  const file = named ?? [COURSE_FILE, 'mazecast-course.yml'].find((name) => existsSync(name));
  if (file === undefined) return NO_COURSE;
  const course = orFail(parseCourse(await readText(file), referee, file));
  complain(`Using the course file ${file}.`);
  return course;
}
