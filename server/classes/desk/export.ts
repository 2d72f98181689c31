import { accept, refuse } from '@mazecast/shared/basics/result';
import { counted } from '@mazecast/shared/basics/text';
import { isSaid } from '@mazecast/shared/marking/mark';
import type { Marks, MarksRequest } from '@mazecast/shared/protocol/papers';
import type { Referee } from '@mazecast/shared/referee/referee';
import { demandsOf } from '@mazecast/shared/referee/rubric';
import type { Caller } from '../../basics/caller.js';
import type { Answer } from '../../basics/failures.js';
import { runsOf } from '../../basics/groups.js';
import { waitForThread } from '../../basics/main-thread.js';
import { DAMAGED } from '../../store/journal.js';
import type { Store } from '../../store/store.js';
import type { Workers } from '../../workers/workers.js';
import { courseIn } from '../course.js';
import type { ClassState } from '../state/class-state.js';
import { handInOf, papersOf, schemeIn } from './papers.js';

interface Parts {
  readonly store: Store;
  readonly workers: Workers;
}

const READS_AT_ONCE = 20;
const MS_PER_PAPER = 5;

/** The stored verdicts go to the worker as they are, since parsing them all would hold up this thread. */
export async function exportMarks(
  { store, workers }: Parts,
  state: ClassState,
  referee: Referee,
  { gradebook }: MarksRequest,
  caller: Caller,
): Promise<Answer<Marks>> {
  const { id: ruleset, guide } = referee.ruleset;
  const { items, hasRubric, wanted, show } = schemeIn(state, referee);
  const papers = papersOf(state, ruleset).sort((a, b) =>
    a.bundle.student.name.localeCompare(b.bundle.student.name),
  );
  const waiting = papers.filter((paper) => handInOf(paper).waiting).length;
  if (papers.length === 0) return refuse('not-found', 'The desk has no papers of this game.');
  if (waiting > 0)
    return refuse(
      'conflict',
      `The referee has ${counted(waiting, 'paper')} still to check. Export when it has finished.`,
    );

  const results: (string | undefined)[] = [];
  for (const some of runsOf(papers, READS_AT_ONCE)) {
    await waitForThread(caller.account);
    results.push(
      ...(await Promise.all(
        some.map((paper) => store.readAttachment(handInOf(paper).verdict?.hash ?? '')),
      )),
    );
  }
  if (results.includes(undefined)) return DAMAGED;
  const all = papers.map((paper, at) => ({
    path: `${paper.download}/${paper.bundle.place}`,
    bundle: paper.bundle,
    decisions: show(paper).decisions.filter(isSaid),
    result: results[at] ?? '',
  }));
  const made = await workers.run(
    'marks',
    {
      terms: {
        title: guide.title,
        items,
        hasRubric,
        rules: demandsOf(referee.under(courseIn(state, referee).rules)).filter(({ id }) =>
          wanted.includes(id),
        ),
      },
      all,
      strays: [
        ...new Map(
          papers.flatMap(({ strays = [] }) => strays).map((each) => [each.path, each]),
        ).values(),
      ],
      gradebook: gradebook && { ...gradebook, content: Buffer.from(gradebook.content, 'base64') },
    },
    { caller, costMs: 100 + papers.length * MS_PER_PAPER },
  );
  if (!made.ok) return made;
  const stale = papers.filter((paper) => show(paper).isStale).length;
  const warnings =
    stale > 0
      ? [`The course file has changed since ${stale} of these were refereed. Run them again.`]
      : [];
  return accept({ ...made.value, notes: [...warnings, ...made.value.notes] });
}
