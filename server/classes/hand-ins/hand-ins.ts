import { accept, refuse } from '@mazecast/shared/basics/result';
import { lacking, type GameSet } from '@mazecast/shared/games/game-set';
import type { HandInDetail, HandInList, HandInSource } from '@mazecast/shared/protocol/hand-ins';
import type { NewHandIn } from '@mazecast/shared/protocol/hand-ins';
import { demandsOf, wantedBy } from '@mazecast/shared/referee/rubric';
import type { Answer, Refused } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';
import { hashOf, newSecret } from '../../basics/secrets.js';
import { DAMAGED } from '../../store/journal.js';
import type { Store } from '../../store/store.js';
import type { Classes } from '../classes.js';
import { courseIn } from '../course.js';
import type { LiveClass } from '../live-class.js';
import { REMOVED } from '../permissions.js';
import { findStudent, NO_CLASS, type ClassState, type Student } from '../state/class-state.js';
import { bytesOf, type HandIn } from '../state/hand-in-state.js';
import { filesOf, NO_ROOM, refereeFor } from './files.js';
import type { HandInQueue } from './queue.js';
import { findHandIn, NO_HAND_IN, NOT_TAKEN, readResult, storedBytes } from './stored.js';
import { emptyReport } from './verdicts.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly classes: Classes;
  /** Undefined on a server that takes no hand-ins. Those that it has can still be read. */
  readonly queue: HandInQueue | undefined;
}

const NOT_APPROVED = refuse(
  'hand-ins-off',
  "This class takes no hand-ins yet. Its instructor can turn them on with the server's staff key.",
);
const REPLACED = 'It was not checked, because a newer hand-in took its place in the queue.';

/** Takes students' programs, and says what has come of them. */
export class HandIns {
  constructor(private readonly parts: Parts) {}

  refuseClass({ isApproved }: ClassState): Refused | undefined {
    if (!this.parts.queue) return NOT_TAKEN;
    return isApproved ? undefined : NOT_APPROVED;
  }

  async approve({ journal }: LiveClass): Promise<void> {
    await journal.commit((draft) => draft.state.isApproved || draft.add({ type: 'approved' }));
  }

  async add(
    liveClass: LiveClass,
    studentId: string,
    sent: NewHandIn,
  ): Promise<Answer<{ id: string }>> {
    const { gameSet, classes, queue } = this.parts;
    const { ruleset } = sent;
    const referee = refereeFor(gameSet, ruleset);
    if (!referee.ok) return referee;
    const checked = filesOf(sent);
    if (!checked.ok) return checked;
    const content = JSON.stringify(checked.value);
    const files = { hash: hashOf(content), bytes: Buffer.byteLength(content) };
    const handIn = { id: newSecret().slice(0, 12), ruleset, at: Date.now(), files };

    const answer = await liveClass.journal.commit(
      (draft): Answer<{ id: string }> => {
        const { state } = draft;
        const student = findStudent(state, studentId);
        if (state.isDeleted) return NO_CLASS;
        if (student?.isRemoved !== false) return REMOVED;
        const last = student.handIns.findLast((each) => each.ruleset === ruleset);
        if (last?.waiting && last.files?.hash === files.hash) return accept({ id: last.id });
        const replaces = last?.waiting && !queue?.isTaken(liveClass.id, last) ? last.id : undefined;
        const drops = toDrop(student, files.bytes);
        if (storedBytes(state) - bytesOf(drops) + files.bytes > SIZES.classHandInBytes)
          return NO_ROOM;
        const dropped = drops.map(({ id }) => id);
        draft.add({ type: 'hand-in', student: student.id, handIn, replaces, drops: dropped });
        return accept({ id: handIn.id });
      },
      { attachment: { hash: files.hash, content: () => content } },
    );
    if (answer.ok) await Promise.all([queue?.flag(liveClass.id), classes.recordUse(liveClass)]);
    return answer;
  }

  async runAgain({ id: code, journal, state }: LiveClass, ruleset?: string) {
    const refusal = this.refuseClass(state);
    if (refusal) return refusal;
    await journal.commit((draft) => draft.add({ type: 'run-again', ruleset }));
    await this.parts.queue?.flag(code);
    return accept({});
  }

  list({ id: code, state }: LiveClass, { handIns }: Pick<Student, 'handIns'>): HandInList {
    const { gameSet, queue } = this.parts;
    const summaryOf = (handIn: HandIn): HandInList['handIns'][number] => {
      const { hasProblem, isMachineFault, verdicts } = handIn.verdict ?? {};
      const unfinished = queue?.isTaken(code, handIn) ? 'running' : 'queued';
      const state = handIn.waiting ? unfinished : 'done';
      return { ...factsOf(handIn), state, hasProblem, isMachineFault, verdicts };
    };
    return {
      handIns: handIns.map(summaryOf).reverse(),
      languages: [...new Set(queue?.runners.flatMap(({ languages }) => languages))],
      games: gameSet.referees.map((referee) => {
        const course = courseIn(state, referee);
        const wanted = wantedBy(referee, course);
        const { id: ruleset, guide } = referee.ruleset;
        return {
          ruleset,
          guide,
          rules: demandsOf(referee.under(course.rules)).filter(({ id }) => wanted.includes(id)),
        };
      }),
    };
  }

  async describe(liveClass: LiveClass, handIn: HandIn): Promise<Answer<HandInDetail>> {
    const { gameSet, store, queue } = this.parts;
    const facts = factsOf(handIn);
    if (!gameSet.findReferee(handIn.ruleset)) return lacking(handIn.ruleset);
    if (handIn.waiting) {
      const standing = await queue?.standingOf(liveClass.id, handIn);
      return accept({ ...facts, state: 'queued', hasRunner: false, ...standing });
    }
    const report = handIn.verdict
      ? (await readResult(store, handIn.verdict))?.report
      : emptyReport(gameSet, liveClass.state, handIn.ruleset, { problem: REPLACED });
    if (report) return accept({ ...facts, state: 'done', report });
    // A newer verdict may just have taken its place.
    await liveClass.journal.sync();
    const now = findHandIn(liveClass.state, handIn.id)?.handIn;
    if (!now) return NO_HAND_IN;
    return now === handIn ? DAMAGED : this.describe(liveClass, now);
  }

  async sourceOf({ verdict }: HandIn): Promise<HandInSource> {
    return { files: (await readResult(this.parts.store, verdict))?.sources ?? [] };
  }
}

function factsOf({ id, ruleset, at, replacedBy }: HandIn) {
  return { id, ruleset, at, replacedBy };
}

/** Those that were never checked go first, and then the oldest. The last verdict of each game stays. */
function toDrop({ handIns }: Student, newBytes: number): HandIn[] {
  const lastOf = ({ ruleset }: HandIn) =>
    handIns.findLast((each) => each.ruleset === ruleset && each.verdict?.isMachineFault === false);
  const spare = handIns
    .filter((each) => !each.waiting && each !== lastOf(each))
    .sort((a, b) => Number(a.verdict !== undefined) - Number(b.verdict !== undefined));
  const drops: HandIn[] = [];
  const isFull = (): boolean =>
    handIns.length - drops.length >= SIZES.handIns ||
    bytesOf(handIns) - bytesOf(drops) + newBytes > SIZES.studentHandInBytes;
  for (const each of spare) if (isFull()) drops.push(each);
  return drops;
}
