// Stores what has come of one try at a hand-in.
import type { GameSet } from '@mazecast/shared/games/game-set';
import { required } from '@mazecast/shared/basics/result';
import type { HandInReport } from '@mazecast/shared/protocol/hand-ins';
import type { CheckResult } from '@mazecast/shared/protocol/jobs';
import { termsOf } from '@mazecast/shared/referee/course';
import { makeReport, NOT_CHECKED, type Findings } from '@mazecast/shared/referee/report';
import { wantedBy } from '@mazecast/shared/referee/rubric';
import { SIZES } from '../../basics/limits.js';
import { readRelease } from '../../basics/release.js';
import { hashOf } from '../../basics/secrets.js';
import { fingerprintOf } from '../../marks/marked.js';
import { courseIn } from '../course.js';
import { keptOf, summaryOf } from '../lab/checklists.js';
import type { LiveClass } from '../live-class.js';
import type { ClassState } from '../state/class-state.js';
import type { HandIn } from '../state/hand-in-state.js';
import { findHandIn, isPaper } from './stored.js';

const MOST_TRIES = 5;
const RETRY_MS = 1000;
const LOST = `${NOT_CHECKED}, through no fault of its own: the server has tried ${MOST_TRIES} times. Hand it in again later, or tell your instructor.`;

/** For a hand-in that the referee has not played. */
export function emptyReport(
  gameSet: GameSet,
  state: ClassState,
  ruleset: string,
  findings: Omit<Findings, 'rules'>,
): HandInReport {
  const referee = required(gameSet.findReferee(ruleset), 'a game with a referee');
  const course = courseIn(state, referee);
  const terms = { referee, course, wanted: wantedBy(referee, course), release: readRelease() };
  return { ...makeReport(terms, { ...findings, rules: [] }, []) };
}

/**
 * It stores nothing unless the class still waits for this very try, so a result that comes twice counts once.
 * `result` is undefined if the runner has given none. Gives what was stored.
 */
export async function settle(
  gameSet: GameSet,
  { journal }: LiveClass,
  tried: HandIn,
  result: CheckResult | undefined,
): Promise<'verdict' | 'fault' | undefined> {
  const isOurFault = !result || isUnfit(result, tried);
  const lost = { problem: result?.report.isMachineFault ? result.report.problem : LOST };
  const kept: CheckResult = isOurFault
    ? {
        report: emptyReport(gameSet, journal.state, tried.ruleset, {
          ...lost,
          isMachineFault: true,
        }),
        sources: [],
      }
    : result;
  const faults = (tried.waiting?.faults ?? 0) + 1;
  // A verdict that it has already is better than none.
  const isVerdict = !isOurFault || (faults >= MOST_TRIES && !tried.verdict);
  const content = JSON.stringify(kept);
  const [hash, at] = [hashOf(content), Date.now()];

  return journal.commit(
    (draft) => {
      const { owner, handIn } = findHandIn(draft.state, tried.id) ?? {};
      if (!owner || !handIn?.waiting || handIn.run !== tried.run || draft.state.isDeleted)
        return undefined;
      const { id } = handIn;
      if (!isVerdict) {
        const notBefore = faults < MOST_TRIES ? at + faults * RETRY_MS : undefined;
        draft.add(
          isPaper(owner)
            ? { type: 'paper-fault', paper: owner.id, id, notBefore }
            : { type: 'hand-in-fault', student: owner.id, id, notBefore },
        );
        return 'fault';
      }
      const last = isPaper(owner) ? undefined : keptOf(owner, handIn.ruleset);
      const row = summaryOf(kept.report, kept.report.rules, last, handIn.verdict !== undefined);
      const { hasProblem, verdicts } = row;
      const bytes = Buffer.byteLength(content);
      const verdict = { hash, bytes, at, hasProblem, verdicts, isMachineFault: isOurFault };
      if (isPaper(owner))
        draft.add({
          type: 'paper-verdict',
          paper: owner.id,
          id,
          verdict: { ...verdict, ...forDesk(gameSet, draft.state, kept) },
        });
      else
        draft.add({
          type: 'verdict',
          student: owner.id,
          id,
          verdict,
          checklist: isOurFault
            ? undefined
            : { ...row, at: handIn.at, hash, handIn: handIn.id, course: result.course },
        });
      return isOurFault ? 'fault' : 'verdict';
    },
    isVerdict ? { attachment: { hash, content: () => content } } : undefined,
  );
}

/** It has no terms if the course file has changed during its check. */
function forDesk(
  gameSet: GameSet,
  state: ClassState,
  { report: { ruleset }, course, sources }: CheckResult,
) {
  const referee = required(gameSet.findReferee(ruleset), 'a game with a referee');
  const isCurrent = course === state.courses.get(ruleset)?.number;
  return {
    terms: isCurrent ? hashOf(termsOf(courseIn(state, referee))) : undefined,
    fingerprint: fingerprintOf(sources)?.slice(0, 16),
  };
}

function isUnfit(result: CheckResult, { ruleset }: HandIn): boolean {
  const { problem = '', ruleset: its } = result.report;
  return (
    problem.startsWith(NOT_CHECKED) ||
    its !== ruleset ||
    JSON.stringify(result).length > SIZES.verdictBytes
  );
}
