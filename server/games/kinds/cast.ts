import { refuse, required } from '@mazecast/shared/basics/result';
import { castStateOf, endCast, openCast, rowsAfter, showStep } from '@mazecast/shared/engine/cast';
import type { CastStep } from '@mazecast/shared/engine/cast';
import type { Rows } from '@mazecast/shared/engine/grid';
import { CAST_REPLAY_VERSION } from '@mazecast/shared/protocol/replay';
import type { CastJudge } from '@mazecast/shared/referee/cast-judge';
import { SIZES } from '../../basics/limits.js';
import { inSlices } from '../../basics/slices.js';
import type { Draft, Journal } from '../../store/journal.js';
import type { Drawn, GameEntry, GameKind, GameState, TurnRequest } from '../game-state.js';

/** What judging the next turn needs to know of all the steps so far. */
interface Judged {
  readonly judge: CastJudge;
  /** What those steps take in the store. */
  readonly bytes: number;
}

/**
 * A game whose turns a student's own program draws. Its log holds the boards and their rulings, so
 * loading it judges nothing. Only a cast that goes on needs its judge, and its player pays for that.
 */
export class Cast implements GameKind<Drawn> {
  readonly name = 'cast';
  /** The program runs on the student's own machine. */
  readonly canPause = false;
  readonly whyNotAgain = refuse('wrong-kind', 'Begin the next cast with "start".');
  readonly open = openCast;
  readonly stop = endCast;
  /** By a state's last step, so that a draft which is never stored leaves no trace. */
  private readonly judged = new WeakMap<CastStep, Judged>();
  private catchingUp: Promise<void> | undefined;

  /** `firstRows` is the board before any step. */
  constructor(
    private readonly firstJudge: () => CastJudge,
    private readonly firstRows: Rows,
  ) {}

  /** A cast whose program was killed is still in play when the next one begins. */
  afterNext(game: GameState['game']): GameState['game'] {
    return endCast(game, 'superseded');
  }

  brokenIn(game: GameState['game']): readonly string[] {
    return castStateOf(game).broken;
  }

  recordOf(turns: readonly Drawn[]) {
    return {
      version: CAST_REPLAY_VERSION,
      keys: '',
      steps: turns.map(({ step }) => step),
    } as const;
  }

  needsPreparing({ lastStep, game }: GameState): boolean {
    return lastStep !== undefined && !this.judged.has(lastStep) && game.status === 'playing';
  }

  prepare(journal: Journal<GameState, GameEntry>): Promise<void> {
    return (this.catchingUp ??= this.judgeAgain(journal).finally(
      () => (this.catchingUp = undefined),
    ));
  }

  plan(draft: Draft<GameState, GameEntry>, request: TurnRequest, maxTurns: number) {
    const { game, lastStep } = draft.state;
    if (request.type !== 'cast')
      return refuse('wrong-kind', 'This game is a cast. Send its turns as "cast" messages.');
    if (game.status !== 'playing') return refuse('game-over', 'This game is over.');
    const before = lastStep
      ? required(this.judged.get(lastStep), 'a prepared judge')
      : { judge: this.firstJudge(), bytes: 0 };
    const verdict = before.judge.judge(game, request);
    if (!verdict.ok) return verdict;
    const { step: drawn, next } = verdict.value;
    const isLast = !drawn.status && (game.turn + 1 >= maxTurns || before.bytes >= SIZES.castBytes);
    const step: CastStep = isLast ? { ...drawn, status: 'ended', reason: 'turn-limit' } : drawn;
    this.judged.set(step, { judge: next, bytes: before.bytes + JSON.stringify(step).length });
    draft.add({ type: 'cast', step, seq: request.seq, at: Date.now() });
    return undefined;
  }

  fold(state: GameState, { step, seq = state.seq, at }: Drawn): GameState {
    return { ...state, game: showStep(state.game, step), seq, movedAt: at, lastStep: step };
  }

  private async judgeAgain(journal: Journal<GameState, GameEntry>): Promise<void> {
    const { lastStep } = journal.state;
    let [judge, rows, bytes] = [this.firstJudge(), this.firstRows, 0];
    for await (const page of journal.pages()) {
      await inSlices(page, (text) => {
        const entry = JSON.parse(text) as GameEntry;
        if (entry.type !== 'cast') return;
        const drawn = rowsAfter(rows, entry.step);
        judge = judge.after(entry.step, drawn);
        rows = drawn ?? rows;
        bytes += JSON.stringify(entry.step).length;
      });
    }
    if (lastStep) this.judged.set(lastStep, { judge, bytes });
  }
}
