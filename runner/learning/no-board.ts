// Works out what to say about a program that never drew the level that it was given.
import { widthOf } from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import { BoardReader } from '@mazecast/shared/referee/board-reader';
import type { RuleVerdict } from '@mazecast/shared/referee/verdict';
import type { Referee } from '@mazecast/shared/referee/referee';
import { COURSE_FILE } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import { anyOf, LANGUAGES } from '../languages/list.js';
import { tailOf } from '../running/display.js';
import { findFirstBoard, type Miss } from './first-board.js';
import type { Site } from './workplace.js';

const ADVICE = `It must read its level from a file, and print one line for each row. If it needs arguments or answers that were not guessed, give its command after "--", with {level} for the file and {floors} for their number. A course file, ${COURSE_FILE}, can set that command as "run", and other "letters".`;
const NOT_STARTED = anyOf([
  /^sh: .*(not found|No such file|Permission denied)/,
  ...LANGUAGES.map(({ notStarted }) => notStarted),
]);
const ABSOLUTE_PATH = /["'](\/|[A-Z]:[\\/])[^"'\n]*(\.txt|floor_?\d?)["']/;
/** A path like "/maze.txt" may be added to another. */
const AUTHORS_PATH = /["'](\/(Users|home)\/|[A-Z]:[\\/])[^"'\n]{1,200}["']/;

/** A try on which it printed as much as a board, and lived. A crash on some other try came of the referee's wrong guess. */
export function withUnreadBoard(misses: readonly Miss[], { floors }: Level): Miss | undefined {
  const rows = floors[0]?.length ?? 0;
  return misses.find(
    ({ last, text }) => !last.breakdown && !last.hasExited && text.split('\n').length >= rows,
  );
}

export function explainMiss(miss: Miss | undefined, code: string): Unusable {
  const breakdown = miss?.last.breakdown;
  const output = tailOf(miss?.text.split('\n') ?? []);
  const path = AUTHORS_PATH.exec(code)?.[0];
  if (path !== undefined)
    return new Unusable(
      `No board was seen. Its source names ${path}, which is on its author's computer. It must find its level in its own folder.`,
      output,
    );
  if (breakdown)
    return new Unusable(
      `No board was seen: the program ${breakdown.what} before it drew one.`,
      output,
    );
  if (/^(bwrap: execvp|nice:|prlimit: failed to execute) /.test(output))
    return new Unusable(
      `The program cannot be started: "${miss?.program.approach.launch.command[0] ?? ''}" was not found, or cannot be run. A command after "--" builds nothing.`,
      output,
    );
  if (NOT_STARTED.test(output))
    return new Unusable(
      'The program cannot be started, because its command names something that is not there. A command after "--" builds nothing, and a course file builds only what its "build" or a makefile makes.',
      output,
    );
  return new Unusable(
    `No board was seen in what the program printed${output === '' ? ', which was nothing' : ''}. ${ADVICE}`,
    output,
  );
}

/** The fault of a program that can draw only the levels that it was written for: `known` are its own, and the handout's. */
export async function findFixedLevel(
  { ruleset, shownRule }: Referee,
  site: Site,
  misses: readonly Miss[],
  known: readonly Level[],
  code: string,
): Promise<RuleVerdict | undefined> {
  // It may be reading the student's real file, outside the copy.
  if (ABSOLUTE_PATH.test(code)) return undefined;
  for (const { floors } of known) {
    for (const { text, files } of misses) {
      const board = new BoardReader(ruleset).read(text.split('\n'), floors);
      if (!board) continue;
      const message =
        'The level does not come from the file: the program was given another one, and drew its usual one all the same.';
      return {
        id: shownRule,
        verdict: 'fail',
        message,
        evidence: { files, keys: '', before: [], after: board.drawn },
      };
    }
  }
  const [own] = known;
  const approach = misses[0]?.program.approach;
  if (
    !ruleset.format.hasFloors ||
    !own ||
    !approach ||
    misses.some(({ last }) => last.breakdown?.isHang)
  )
    return undefined;
  const program = await findFirstBoard(site, own, approach.launch, [approach.style]);
  if (Array.isArray(program)) return undefined;
  const wall = ruleset.format.walls.charAt(0);
  const floors = own.floors.map((rows) => rows.map((row) => row + wall.repeat(widthOf(rows))));
  const run = await program.start({ ...own, floors });
  const { rows, text } =
    run.first.rows || run.first.hasExited || run.first.breakdown ? run.first : await run.press('d');
  await run.stop();
  if (rows) return undefined;
  const message =
    "A floor is not read at its header's size: the program draws its own floor, but not the same floor made wider.";
  return {
    id: shownRule,
    verdict: 'fail',
    message,
    evidence: {
      files: run.files,
      keys: '',
      before: [],
      after: [],
      output: tailOf(text.split('\n')),
    },
  };
}
