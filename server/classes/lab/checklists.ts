import { accept, refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Checklist } from '@mazecast/shared/protocol/checklists';
import type { CheckResult } from '@mazecast/shared/protocol/jobs';
import { checklistOf } from '@mazecast/shared/protocol/report-checklist';
import { demandsOf } from '@mazecast/shared/referee/rubric';
import type { Caller } from '../../basics/caller.js';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { hashOf } from '../../basics/secrets.js';
import { DAMAGED } from '../../store/journal.js';
import type { Store } from '../../store/store.js';
import type { LiveClass } from '../live-class.js';
import { REMOVED } from '../permissions.js';
import { findStudent, NO_CLASS, type KeptChecklist, type Student } from '../state/class-state.js';

/** Keeps what students report of their own programs. The evidence stays in the store until it is asked for. */
export class Checklists {
  constructor(
    private readonly gameSet: GameSet,
    private readonly store: Store,
    private readonly guard: Guard,
  ) {}

  /** A checklist may hold only some rules, so it is laid over the last. That is done again if another has come meanwhile. */
  async add(
    liveClass: LiveClass,
    studentId: string,
    sent: Checklist,
    caller: Caller,
  ): Promise<Answer<Record<string, never>>> {
    const referee = this.gameSet.findReferee(sent.ruleset);
    const ids = referee && demandsOf(referee).map(({ id }) => id);
    if (!ids) return refuse('bad-message', `The game "${sent.ruleset}" has no referee.`);
    const stranger = sent.rules.find(({ id }) => !ids.includes(id));
    if (stranger) return refuse('bad-message', `This game has no rule "${stranger.id}".`);

    for (let isCharged = false; ; isCharged = true) {
      const last = keptOf(findStudent(liveClass.state, studentId), sent.ruleset);
      const known = [...sent.rules, ...((await this.read(last))?.rules ?? [])];
      const skipped = liveClass.state.courses.get(sent.ruleset)?.skip ?? [];
      const rules = ids
        .filter((id) => !skipped.includes(id))
        .flatMap((id) => known.find((rule) => rule.id === id) ?? []);
      const content = JSON.stringify({ ...sent, rules });
      const tooFast = !isCharged && this.guard.refuseChecklist(caller, studentId, content.length);
      if (tooFast) return tooFast;

      const checklist = { ...summaryOf(sent, rules, last), hash: hashOf(content) };
      const answer = await liveClass.journal.commit(
        (draft) => {
          const student = findStudent(draft.state, studentId);
          if (draft.state.isDeleted) return NO_CLASS;
          if (student?.isRemoved !== false) return REMOVED;
          if (keptOf(student, sent.ruleset) !== last) return undefined;
          draft.add({ type: 'checklist', student: student.id, checklist });
          return accept({});
        },
        { attachment: { hash: checklist.hash, content: () => content } },
      );
      if (answer) return answer;
    }
  }

  async of(liveClass: LiveClass, studentId: string, ruleset?: string): Promise<Answer<Checklist>> {
    const kept = () => keptOf(findStudent(liveClass.state, studentId), ruleset);
    const seen = kept();
    if (!seen) return refuse('not-found', 'This student has sent no checklist.');
    const found = await this.read(seen);
    if (found) return accept(found);
    // A newer checklist may just have taken its place.
    await liveClass.journal.sync();
    return kept() === seen ? DAMAGED : this.of(liveClass, studentId, ruleset);
  }

  private async read(kept: KeptChecklist | undefined): Promise<Checklist | undefined> {
    const content = kept && (await this.store.readAttachment(kept.hash));
    if (content === undefined) return undefined;
    const stored = JSON.parse(content) as Checklist | CheckResult;
    return 'report' in stored ? checklistOf(stored.report) : stored;
  }
}

/** Without a `ruleset`, the newest. */
export function keptOf(student: Student | undefined, ruleset?: string): KeptChecklist | undefined {
  return student?.checklists.find((each) => each.ruleset === (ruleset ?? each.ruleset));
}

type Verdicts = readonly Pick<Checklist['rules'][number], 'id' | 'verdict'>[];

/** A program that is only refereed again has had no new try. */
export function summaryOf(
  sent: Pick<Checklist, 'ruleset' | 'problem'> & { readonly rules: Verdicts },
  rules: Verdicts,
  last: KeptChecklist | undefined,
  isRepeat = false,
): Omit<KeptChecklist, 'hash'> {
  const hasFailed = (id: string): boolean =>
    !(isRepeat && last?.failedRuns[id]) &&
    sent.rules.some((rule) => rule.id === id && rule.verdict === 'fail');
  // A run that could not test a rule, as when the build fails, has not mended it.
  const failedRuns = rules
    .filter(({ verdict }) => verdict === 'fail' || verdict === 'unknown')
    .map(({ id }) => [id, (last?.failedRuns[id] ?? 0) + Number(hasFailed(id))] as const)
    .filter(([, runs]) => runs > 0);
  return {
    ruleset: sent.ruleset,
    at: Date.now(),
    runs: isRepeat && last ? last.runs : (last?.runs ?? 0) + 1,
    hasProblem: sent.problem !== undefined,
    verdicts: Object.fromEntries(rules.map(({ id, verdict }) => [id, verdict])),
    failedRuns: Object.fromEntries(failedRuns),
  };
}
