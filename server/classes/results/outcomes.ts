import { Batch } from '../../basics/batch.js';
import type { Explain } from '../../basics/failures.js';
import { runsOf } from '../../basics/groups.js';
import type { Journal } from '../../store/journal.js';
import { findStudent } from '../state/class-state.js';
import type { ClassEntry, ClassState, KeptOutcome } from '../state/class-state.js';
import type { Score } from './scores.js';

const GAP_MS = 250;
const OUTCOMES_PER_ENTRY = 200;

/**
 * Writes the outcomes of a class's finished games into its log, several in one entry. They only save
 * loading those games, so one that is lost to a crash or a full store is worked out again when needed.
 */
export class Outcomes {
  private readonly waiting = new Map<string, KeptOutcome>();
  private readonly batch = new Batch(() => void this.store());

  constructor(
    private readonly journal: Journal<ClassState, ClassEntry>,
    private readonly explain: Explain,
  ) {}

  readonly keep = (score: Score): void => {
    const { student, game, level, source, options, startedAt } = score;
    const { status, turns, progress, seconds, isSteered, givenAway } = score;
    if (givenAway === undefined && this.waiting.has(game)) return;
    this.waiting.set(game, {
      student,
      game,
      level,
      source,
      options,
      startedAt,
      status,
      turns,
      progress,
      seconds,
      isSteered,
      givenAway,
    });
    this.batch.request(GAP_MS);
  };

  /** Stores what waits. It never rejects. */
  async store(): Promise<void> {
    const outcomes = [...this.waiting.values()];
    this.waiting.clear();
    try {
      for (const some of runsOf(outcomes, OUTCOMES_PER_ENTRY)) {
        await this.journal.commit((draft) => {
          const fresh = some.filter((each) => isNews(draft.state, each));
          if (fresh.length > 0) draft.add({ type: 'outcomes', outcomes: fresh });
        });
      }
    } catch (error) {
      this.explain(error);
    }
  }
}

/** Another node, or an earlier request, may have kept it already. */
function isNews(state: ClassState, { student, game, givenAway }: KeptOutcome): boolean {
  const attempt = findStudent(state, student)?.attempts.findLast((each) => each.game === game);
  if (!attempt || state.isDeleted) return false;
  return !attempt.outcome || (attempt.outcome.givenAway === undefined && givenAway !== undefined);
}
