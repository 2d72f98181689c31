import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';
import { examineHandIn } from '@mazecast/runner/referee/hand-in';
import { readRelease } from '@mazecast/server/basics/release';
import { fillGradebook } from '@mazecast/server/marks/gradebook';
import { nameOf } from '@mazecast/server/marks/marked';
import { causeOf } from '@mazecast/shared/basics/errors';
import { required } from '@mazecast/shared/basics/result';
import { asJson, counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { describeMark } from '@mazecast/shared/marking/mark';
import { describePile } from '@mazecast/shared/marking/pile';
import { termsOf } from '@mazecast/shared/referee/course';
import { isOurFault, makeReport, type Report } from '@mazecast/shared/referee/report';
import { demandsOf, itemsOf, sum, wantedBy } from '@mazecast/shared/referee/rubric';
import { Failure, orFail, WRONG_USAGE } from '../failure.js';
import { checkWritable, withWildcards } from '../files.js';
import { withAppeals } from '../marking/appeals.js';
import { DecisionsSheet } from '../marking/decisions-sheet.js';
import { gather, hashOfFiles, type HandIn } from '../marking/gather.js';
import { readGradebook, writeMarks } from '../marking/output.js';
import { handInsAmong, warnOfPile } from '../marking/paths.js';
import { isReplaced, keyOf, replacedBy, SavedVerdicts, type Saved } from '../marking/saved.js';
import { readClassic } from '../referee/classic.js';
import { findCourse } from '../referee/course.js';
import { warnOfNoSandbox } from '../referee/sandbox-warning.js';
import { progressBar, showStatus } from '../terminal/status-line.js';
import { complain, say, screenWidth, wrapped } from '../terminal/text.js';

interface Flags {
  readonly out?: string;
  readonly course?: string;
  readonly jobs?: number;
  readonly json?: boolean;
  readonly again?: string;
  readonly gradebook?: string;
  readonly column?: string;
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
  const [wanted, items, terms] = [
    wantedBy(referee, course),
    itemsOf(referee, course),
    termsOf(course),
  ];
  const { title } = referee.ruleset.guide;
  const out = flags.out ?? (flags.json && !flags.gradebook ? undefined : USUAL_FOLDER);
  const paths = handInsAmong(withWildcards(given), [out, flags.gradebook]);
  const { handIns: gathered, pile } = await gather(paths);
  if (pile) complain(describePile(pile).join('\n'));
  else await warnOfPile(paths);

  // All these faults are better found now than after an hour's marking.
  const gradebook = await readGradebook(flags.gradebook, flags.column);
  if (out !== undefined) checkWritable(out);
  const saved = new SavedVerdicts(out, game);
  const { handIns, strangers } = withAppeals(gathered, [...saved.byKey.values()]);
  for (const path of strangers)
    complain(
      `${path} is named after no student of the download, so it gets a line of its own. For an appeal, name it by their id.`,
    );
  const isAgain = chooseAgain(handIns, flags.again);
  if (gradebook)
    orFail(
      fillGradebook(
        gradebook,
        title,
        [...handIns, ...saved.byKey.values()].filter(oncePerKey(out)),
      ),
    );
  saved.keepOtherMarks();
  if (out !== undefined) new DecisionsSheet(out, items);
  warnOfNoSandbox();

  const hidden = [
    ...new Set([...paths.map((path) => dirname(resolve(path))), resolve(out ?? '.')]),
  ];
  const [classic, release] = [await readClassic(gameSet), readRelease()];
  const order = { gameSet, referee, course, command: [], wanted, hidden, classic, release };
  const reportOn = (each: Saved): Report =>
    makeReport({ ...order, release: each.release }, each.findings, each.levels);
  let [done, kept] = [0, 0];
  const markOne = async (handIn: HandIn): Promise<Saved> => {
    const { path, bundle, place } = handIn;
    const [key, filesHash] = [keyOf(handIn, out ?? '.'), await hashOfFiles(handIn)];
    const earlier = out === undefined ? undefined : saved.byKey.get(key);
    if (earlier && !isAgain(handIn) && isReplaced(earlier, path, filesHash)) {
      showStatus('');
      complain(
        `${nameOf(earlier)} keeps the newer files from ${earlier.path}. To go back to these, add --again ${bundle?.student.id ?? path}`,
      );
      kept++;
      showStatus(progressBar(++done, handIns.length));
      return earlier;
    }
    const isKept =
      filesHash !== undefined &&
      !isAgain(handIn) &&
      earlier?.filesHash === filesHash &&
      earlier.terms === terms &&
      !isOurFault(earlier.findings);
    let sources: Saved['sources'] = [];
    const fresh = async () => ({
      ...(await examineHandIn({ ...order, path: place, onSources: (found) => (sources = found) })),
      release,
      sources,
    });
    const result: Saved = {
      ...(isKept ? earlier : await fresh()),
      format: 1,
      key,
      ruleset: game,
      filesHash,
      replaced: replacedBy(filesHash, earlier),
      terms,
      path,
      ...(bundle && { bundle }),
    };
    // A mistyped path is no student.
    if (filesHash !== undefined) saved.save(result);
    kept += Number(isKept);
    showStatus('');
    const line = `${nameOf(result)}: ${outcomeOf(reportOn(result))}`.replaceAll('\n', ' ');
    if (!flags.json && !isKept) say(wrapped(line, screenWidth() - 2).join('\n  '));
    showStatus(progressBar(++done, handIns.length));
    return result;
  };
  const write = (folder: string, latest: readonly Saved[]): string[] => {
    const all = [
      ...new Map([...saved.byKey, ...latest.map((each) => [each.key, each] as const)]).values(),
    ];
    const judged = all
      .sort((a, b) =>
        a.bundle && b.bundle ? nameOf(a).localeCompare(nameOf(b)) : a.path < b.path ? -1 : 1,
      )
      .map((each) => ({ ...each, report: { ...reportOn(each) } }));
    const rules = demandsOf(referee.under(course.rules)).filter(({ id }) => wanted.includes(id));
    const stale = all.filter((each) => each.terms !== terms).length;
    return [
      ...(all.length > done
        ? [`The folder also keeps ${counted(all.length - done, 'hand-in')} from earlier runs.`]
        : []),
      ...(stale > 0
        ? [`The course file has changed since ${stale} of those were refereed. Mark them again.`]
        : []),
      ...writeMarks(
        folder,
        { title, items, rules, hasRubric: course.rubric !== undefined },
        judged,
        pile?.strays ?? [],
        gradebook,
      ),
    ];
  };

  showStatus(progressBar(0, handIns.length));
  let isWhole = false;
  const stop = atLatestOnExit(() => {
    showStatus('');
    if (isWhole) return;
    complain(
      `Stopped after ${done} of ${handIns.length} hand-ins. ${out === undefined ? 'No marks were written.' : 'They are saved, and the same command goes on from there.'}`,
    );
    try {
      if (out !== undefined && saved.byKey.size > 0) write(out, []);
    } catch (error) {
      complain(causeOf(error));
    }
  });
  // A hand-in often waits, for a program that sleeps or for the clock's next second.
  const limit = pLimit(flags.jobs ?? availableParallelism() + 2);
  const marked = await Promise.all(handIns.map((handIn) => limit(markOne, handIn))).finally(() =>
    limit.clearQueue(),
  );
  isWhole = true;
  stop();

  const rowOf = (each: Saved) => ({
    path: each.path,
    student: each.bundle?.student,
    ...reportOn(each),
  });
  if (flags.json) process.stdout.write(`${asJson(marked.map(rowOf))}\n`);
  if (out === undefined) return;
  const notes = write(out, marked);
  const unchanged =
    kept > 0 ? `, of which ${kept} were unchanged and have kept their verdicts` : '';
  (flags.json ? complain : say)(
    [
      `Marked ${counted(handIns.length, 'hand-in')}${unchanged}. The marks are in ${join(out, 'marks.csv')}, and the report is ${join(out, 'index.html')}.`,
      ...notes,
    ].join('\n'),
  );
}

function oncePerKey(out = '.'): (each: Pick<HandIn, 'path' | 'bundle'>) => boolean {
  const seen = new Set<string>();
  return (each) => seen.size < seen.add(keyOf(each, out)).size;
}

/** Those whom `--again` names. */
function chooseAgain(
  handIns: readonly HandIn[],
  who: string | undefined,
): (handIn: HandIn) => boolean {
  if (who === undefined || who === 'all') return () => who === 'all';
  const words = who.toLowerCase().split(/[\s,]+/);
  const byId = handIns.filter(({ bundle, path }) => (bundle?.student.id ?? path) === who);
  const chosen =
    byId.length > 0
      ? byId
      : handIns.filter((each) => words.every((word) => nameOf(each).toLowerCase().includes(word)));
  if (chosen.length === 1) return (handIn) => chosen.includes(handIn);
  const names = chosen
    .slice(0, 10)
    .map((each) => (each.bundle ? `${nameOf(each)} (${each.bundle.student.id})` : each.path));
  throw new Failure(
    chosen.length === 0
      ? `--again needs a student's name or id, or "all". No hand-in fits "${who}".`
      : `"${who}" fits several hand-ins: ${names.join(', ')}. Give --again one id or whole path.`,
    WRONG_USAGE,
  );
}

function outcomeOf({ problem, isMachineFault, rules, points, otherPrograms = [] }: Report): string {
  if (problem !== undefined)
    return isMachineFault ? problem : (problem.split(/(?<=\.) /)[0] ?? problem);
  const failed = rules.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id);
  const { earned, outOf, setAside } = points;
  const mark = describeMark({
    earned,
    setAside,
    total: sum([outOf, setAside]),
    isFinal: setAside === 0,
  });
  const broken = failed.length > 0 ? ` Broken rules: ${failed.join(', ')}.` : '';
  const others = otherPrograms.length > 0 ? ` Not marked: ${otherPrograms.join(', ')}.` : '';
  return `${mark}.${broken}${others}`;
}
