import { accept, refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Checklist } from '@mazecast/shared/protocol/checklists';
import type { Caller } from '../../basics/caller.js';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { hashOf } from '../../basics/secrets.js';
import { DAMAGED } from '../../store/journal.js';
import type { Store } from '../../store/store.js';
import type { LiveClass } from '../live-class.js';
import { REMOVED } from '../permissions.js';
import { NO_CLASS, type KeptChecklist, type Student } from '../state/class-state.js';

/** Keeps what students report of their own programs. The evidence stays in the store until it is asked for. */
export class Checklists {
  constructor(
    private readonly gameSet: GameSet,
    private readonly store: Store,
    private readonly guard: Guard,
  ) {}

  async add(
    liveClass: LiveClass,
    student: Student,
    sent: Checklist,
    caller: Caller,
  ): Promise<Answer<Record<string, never>>> {
    const ids = this.gameSet.findReferee(sent.ruleset)?.rules.map(({ id }) => id);
    if (!ids) return refuse('bad-message', `The game "${sent.ruleset}" has no referee.`);
    const stranger = sent.rules.find(({ id }) => !ids.includes(id));
    if (stranger) return refuse('bad-message', `This game has no rule "${stranger.id}".`);

    const last = student.checklist?.ruleset === sent.ruleset ? student.checklist : undefined;
    const earlier = last && (await this.of(student));
    const known = [...sent.rules, ...(earlier?.ok ? earlier.value.rules : [])];
    const skipped = liveClass.state.courses.get(sent.ruleset)?.skip ?? [];
    const rules = ids
      .filter((id) => !skipped.includes(id))
      .flatMap((id) => known.find((rule) => rule.id === id) ?? []);
    const content = JSON.stringify({ ...sent, rules });
    const tooFast = this.guard.refuseChecklist(caller, student.id, content.length);
    if (tooFast) return tooFast;

    const failed = rules.filter(({ verdict }) => verdict === 'fail');
    const wasRun = (id: string): boolean => sent.rules.some((rule) => rule.id === id);
    const checklist: KeptChecklist = {
      ruleset: sent.ruleset,
      at: Date.now(),
      runs: (last?.runs ?? 0) + 1,
      hasProblem: sent.problem !== undefined,
      verdicts: Object.fromEntries(rules.map(({ id, verdict }) => [id, verdict])),
      failedRuns: Object.fromEntries(
        failed.map(({ id }) => [id, (last?.failedRuns[id] ?? 0) + Number(wasRun(id))]),
      ),
      hash: hashOf(content),
    };
    return liveClass.journal.commit(
      (draft) => {
        if (draft.state.isDeleted) return NO_CLASS;
        if (draft.state.students.get(student.id)?.isRemoved) return REMOVED;
        draft.add({ type: 'checklist', student: student.id, checklist });
        return accept({});
      },
      { attachment: { hash: checklist.hash, content: () => content } },
    );
  }

  async of({ checklist }: Student): Promise<Answer<Checklist>> {
    if (!checklist) return refuse('not-found', 'This student has sent no checklist.');
    const content = await this.store.readAttachment(checklist.hash);
    return content === undefined ? DAMAGED : accept(JSON.parse(content) as Checklist);
  }
}
