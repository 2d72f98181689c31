import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';
import { refereeHandIn } from '@mazecast/runner/referee/hand-in';
import { asCsv, type Marked } from '@mazecast/runner/reports/marks-csv';
import { asPage } from '@mazecast/runner/reports/marks-page';
import { readRelease } from '@mazecast/server/basics/release';
import { required } from '@mazecast/shared/basics/result';
import { asJson, counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { checkWritable, withWildcards, writeText } from '../files.js';
import { readClassic } from '../referee/classic.js';
import { findCourse } from '../referee/course.js';
import { handInsAmong } from '../referee/pile.js';
import { warnOfNoSandbox } from '../referee/sandbox-warning.js';
import { progressBar, showStatus } from '../terminal/status-line.js';
import { complain, say, screenWidth, wrapped } from '../terminal/text.js';

interface Flags {
  readonly out?: string;
  readonly course?: string;
  readonly jobs?: number;
  readonly json?: boolean;
}

const USUAL_FOLDER = 'marks';

export async function run(
  gameSet: GameSet,
  game: string,
  given: string[],
  flags: Flags,
): Promise<void> {
  const referee = required(gameSet.findReferee(game), 'a game with a referee');
  const course = await findCourse(flags.course, referee);
  const rules = referee.rules.filter(({ id }) => !course.skip.includes(id));
  const wanted = rules.map(({ id }) => id);
  const out = flags.out ?? (flags.json ? undefined : USUAL_FOLDER);
  const paths = await handInsAmong(withWildcards(given), out);
  // A folder that cannot be written is better found now than after an hour's marking.
  if (out !== undefined) checkWritable(out);
  warnOfNoSandbox();

  const hidden = [
    ...new Set([...paths.map((path) => dirname(resolve(path))), resolve(out ?? '.')]),
  ];
  const [classic, release] = [await readClassic(gameSet), readRelease()];
  const order = { gameSet, referee, course, command: [], wanted, hidden, classic, release };
  const limit = pLimit(flags.jobs ?? availableParallelism());
  let done = 0;
  showStatus(progressBar(0, paths.length));
  const markOne = async (path: string): Promise<Marked> => {
    const marked = { path, ...(await refereeHandIn({ ...order, path })) };
    showStatus('');
    const line = `${path}: ${outcomeOf(marked)}`.replaceAll('\n', ' ');
    if (!flags.json) say(wrapped(line, screenWidth() - 2).join('\n  '));
    showStatus(progressBar(++done, paths.length));
    return marked;
  };
  const stop = atLatestOnExit(() => {
    showStatus('');
    if (done < paths.length)
      complain(`Stopped after ${done} of ${paths.length} hand-ins. No marks were written.`);
  });
  const marked = await Promise.all(paths.map((path) => limit(markOne, path)));
  stop();

  if (flags.json) process.stdout.write(`${asJson(marked)}\n`);
  if (out === undefined) return;
  const [csv, page] = [join(out, 'marks.csv'), join(out, 'index.html')];
  writeText(csv, asCsv(marked, wanted));
  writeText(page, asPage(marked, referee, rules));
  (flags.json ? complain : say)(
    `Marked ${counted(paths.length, 'hand-in')}. The marks are in ${csv}, and the report is ${page}.`,
  );
}

function outcomeOf({ problem, isMachineFault, rules, points, otherPrograms = [] }: Marked): string {
  if (problem !== undefined)
    return isMachineFault ? problem : (problem.split(/(?<=\.) /)[0] ?? problem);
  const failed = rules.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id);
  const aside = points.setAside > 0 ? `, and ${points.setAside} set aside` : '';
  const broken = failed.length > 0 ? ` Broken rules: ${failed.join(', ')}.` : '';
  const others = otherPrograms.length > 0 ? ` Not marked: ${otherPrograms.join(', ')}.` : '';
  return `${points.earned} of ${points.outOf}${aside}.${broken}${others}`;
}
