import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { COURSE_FILE_AS_SAVED } from '@mazecast/runner/basics/paths';
import { listOrNothing } from '@mazecast/runner/files/folder';
import { isSlipFor } from '@mazecast/shared/basics/text';
import type { Edition } from '@mazecast/shared/engine/edition';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { editionOf, NO_COURSE, parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { Failure, orFail } from '../failure.js';
import { readBytes } from '../files.js';
import { complain } from '../terminal/text.js';

/** The file that is named, or else the usual one in the current folder, if it is there. */
export async function findCourse(named: string | undefined, referee: Referee): Promise<Course> {
  const found = await readCourse(named);
  if (!found) return NO_COURSE;
  const course = orFail(parseCourse(found.text, referee, found.file));
  complain(`Using the course file ${found.file}.`);
  return course;
}

/** For a command that takes any game. The file holds for each game that it fits, and `courses` has its text for each of those. */
export async function findCourses({ referees }: GameSet, named: string | undefined) {
  const [editions, courses]: [Record<string, Edition>, Record<string, string>] = [{}, {}];
  const found = await readCourse(named);
  if (!found) return { editions, courses };
  const readings = referees.map((referee) => ({
    id: referee.ruleset.id,
    read: parseCourse(found.text, referee, found.file),
  }));
  if (!readings.some(({ read }) => read.ok)) {
    const faults = likeliestFor(found.text, referees).map((referee) =>
      parseCourse(found.text, referee, found.file),
    );
    throw new Failure(
      [...new Set(faults.flatMap((fault) => (fault.ok ? [] : fault.message)))].join('\n'),
    );
  }
  for (const { id, read } of readings) {
    const edition = read.ok && editionOf(read.value);
    if (read.ok) courses[id] = found.text;
    if (edition) editions[id] = edition;
  }
  if (Object.keys(editions).length > 0) complain(`Using the course file ${found.file}.`);
  return { editions, courses };
}

/** A file that fits no game gets the errors of those whose names it uses most. */
function likeliestFor(text: string, referees: readonly Referee[]): Referee[] {
  const words = text.match(/[\w-]+/g) ?? [];
  const fitOf = ({ rules, table, ruleset: { guide } }: Referee): number => {
    const named = [...guide.tiles, ...(guide.options ?? []), ...(guide.numbers ?? [])];
    const names = [
      ...rules.map(({ id }) => id),
      ...named.map(({ name }) => name),
      ...(table ? ['handout'] : []),
    ];
    return words.filter((word) => names.some((name) => isSlipFor(word, name))).length;
  };
  const best = Math.max(...referees.map(fitOf));
  return referees.filter((referee) => fitOf(referee) === best);
}

async function readCourse(named: string | undefined) {
  const file = named ?? usualFile();
  if (file === undefined) return undefined;
  return { file, text: orFail(decodeFile(legacyHookDecode(await readBytes(file))), `${file}: `) };
}

/** Of several, one that ends as it should is taken. */
function usualFile(): string | undefined {
  const names = listOrNothing('.')
    .map(({ name }) => name)
    .filter((name) => COURSE_FILE_AS_SAVED.test(name));
  return names.find((name) => /ml$/i.test(name)) ?? names[0];
}
