import { refuse } from '@mazecast/shared/basics/result';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Refused } from '../basics/failures.js';
import type { Draft } from '../store/journal.js';
import type { GameEntry, GameState, TurnRequest } from './game-state.js';
import { TAKEN_OVER } from './live-game.js';

export interface PendingMove {
  readonly request: TurnRequest;
  /** Set if the move was turned down on arrival. It is still answered in its place in the order. */
  readonly refusal?: Refused | undefined;
}

/** What a move is checked against, apart from the game's state. */
interface MoveTerms {
  readonly gameId: string;
  /** The seat that the player was given. A newer one means that the game has been taken over. */
  readonly seat: number;
  readonly maxTurns: number;
}

/** Checks whose move it is, and has the game's kind add it to the draft. Gives the refusal, if any. */
export function planMove(
  draft: Draft<GameState, GameEntry>,
  request: TurnRequest,
  terms: MoveTerms,
): Refused | undefined {
  const { state } = draft;
  const { seq, game: gameId } = request;
  if (gameId !== undefined && gameId !== terms.gameId) {
    return refuse(
      'wrong-game',
      `This connection is in game ${terms.gameId}, and the move names another.`,
    );
  }
  if (terms.seat < state.seat) return TAKEN_OVER;
  if (seq !== undefined && seq <= state.seq) {
    return refuse('already-applied', `Moves up to ${state.seq} have been applied already.`);
  }
  return state.kind.plan(draft, request, terms.maxTurns);
}

/** The refusal for a move that would overtake the one that the player must send again. */
export function refuseOvertaking(
  seqToResend: number | undefined,
  seq: number | undefined,
): Refused | undefined {
  if (seqToResend === undefined || (seq ?? Infinity) <= seqToResend) return undefined;
  return refuse(
    'out-of-order',
    `Move ${seqToResend} was not applied. Send it again before any later one.`,
  );
}

/** A move that gets a retryable error must be sent again. Any other answer to it settles the matter. */
export function seqToResendAfter(
  seqToResend: number | undefined,
  seq: number | undefined,
  refusal: Refused | undefined,
): number | undefined {
  if (seq === undefined) return seqToResend;
  if (refusal && isRetryable(refusal.code)) return Math.min(seq, seqToResend ?? seq);
  return seq === seqToResend ? undefined : seqToResend;
}
