import { refuse } from '@mazecast/shared/basics/result';
import type { Refused } from '../basics/failures.js';
import type { Draft } from '../store/journal.js';
import type { GameEntry, GameState } from './game-state.js';
import type { SeatedPlayer } from './host-game.js';
import { TAKEN_OVER, type LiveGame } from './live-game.js';
import { planMove, refuseOvertaking, seqToResendAfter, type PendingMove } from './moves.js';
import type { Connection } from './publishing.js';

/** A connection that plays a game, and all that it may do there. */
export class Player implements SeatedPlayer {
  wantsOdds = false;
  /** Set after a retryable error. Until this move is sent again, no later one counts. */
  private seqToResend: number | undefined;

  constructor(
    readonly connection: Connection,
    readonly live: LiveGame,
    readonly seat: number,
  ) {}

  enter(): void {
    const { live, connection } = this;
    live.player = this;
    live.enter(connection);
    live.notifyObservers();
    for (const message of live.snapshot({ isForPlayer: true })) connection.send(message);
  }

  leave(): void {
    const { live } = this;
    if (live.player === this) live.player = undefined;
    live.notifyObservers();
    live.leave(this.connection);
  }

  /**
   * Stores the moves in one commit. Their boards are sent by `LiveGame.applied` once that is done,
   * and their refusals from here, each in its place between the boards.
   */
  async play(moves: readonly PendingMove[]): Promise<void> {
    const { live } = this;
    const { noteTurns, explain } = live.parts;
    const before = live.state;
    try {
      const plan = (draft: Draft<GameState, GameEntry>) =>
        draft.state.kind.needsPreparing?.(draft.state)
          ? 'unprepared'
          : this.planMoves(draft, moves);
      let planned: ReturnType<typeof plan>;
      while ((planned = await live.journal.commit(plan)) === 'unprepared')
        await live.state.kind.prepare?.(live.journal);
      this.seqToResend = planned;
    } catch (error) {
      this.refuseAll(moves, explain(error));
    }
    noteTurns(live, before);
  }

  showOdds(show: boolean): Refused | undefined {
    if (show && this.live.state.oddsFor !== 'everyone')
      return refuse('odds-off', 'The instructor does not show players the odds.');
    this.wantsOdds = show;
    this.live.odds.tellPlayer();
    return undefined;
  }

  allowAudience(open: boolean): Promise<Refused | undefined> {
    return this.live.journal.commit((draft) => {
      if (this.seat < draft.state.seat) return TAKEN_OVER;
      if (open && draft.state.isQuietByClass)
        return refuse('audience-off', 'The instructor has turned votes and reactions off.');
      if (!open && draft.state.lecture)
        return refuse('in-spotlight', 'In the spotlight, only the instructor can turn votes off.');
      if (draft.state.isQuiet === open) draft.add({ type: 'quiet', isQuiet: !open });
      return undefined;
    });
  }

  /** Returns the new `seqToResend`, and does not set it, because a commit may plan more than once. */
  private planMoves(
    draft: Draft<GameState, GameEntry>,
    moves: readonly PendingMove[],
  ): number | undefined {
    const terms = { gameId: this.live.id, seat: this.seat, maxTurns: this.live.parts.maxTurns };
    // The store can fail to answer and still keep the move. If it turns out to be stored, it needs no resending.
    let seqToResend = (this.seqToResend ?? 0) > draft.state.seq ? this.seqToResend : undefined;
    for (const { request, refusal: onArrival } of moves) {
      const overtaking = refuseOvertaking(seqToResend, request.seq);
      const refusal = overtaking ?? onArrival ?? planMove(draft, request, terms);
      if (refusal) draft.afterwards(() => this.connection.refuse(refusal, request));
      if (!overtaking) seqToResend = seqToResendAfter(seqToResend, request.seq, refusal);
    }
    return seqToResend;
  }

  private refuseAll(moves: readonly PendingMove[], refusal: Refused): void {
    for (const { request } of moves) {
      this.seqToResend = seqToResendAfter(this.seqToResend, request.seq, refusal);
      this.connection.refuse(refusal, request);
    }
  }
}

/** Takes the game over from whoever plays it now, on any node. Returns the new seat. */
export function takeSeat(live: LiveGame): Promise<number> {
  return live.journal.commit((draft) => {
    draft.add({ type: 'seat', seat: draft.state.seat + 1 });
    return draft.state.seat;
  });
}
