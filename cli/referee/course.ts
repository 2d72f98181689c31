import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { COURSE_FILE_AS_SAVED } from '@mazecast/runner/basics/paths';
import { listOrNothing } from '@mazecast/runner/files/folder';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { NO_COURSE, parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { orFail } from '../failure.js';
import { readBytes } from '../files.js';
import { complain } from '../terminal/text.js';

/** The file that is named, or else the usual one in the current folder, if it is there. */
export async function findCourse(named: string | undefined, referee: Referee): Promise<Course> {
  const file = named ?? usualFile();
  if (file === undefined) return NO_COURSE;
  const text = orFail(decodeFile(legacyHookDecode(await readBytes(file))), `${file}: `);
  const course = orFail(parseCourse(text, referee, file));
  complain(`Using the course file ${file}.`);
  return course;
}

/** Of several, one that ends as it should is taken. */
function usualFile(): string | undefined {
  const names = listOrNothing('.')
    .map(({ name }) => name)
    .filter((name) => COURSE_FILE_AS_SAVED.test(name));
  return names.find((name) => /ml$/i.test(name)) ?? names[0];
}
