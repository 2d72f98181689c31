import { refuse } from '@mazecast/shared/basics/result';
import { playKey } from '@mazecast/shared/engine/game';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Refused } from '../basics/failures.js';
import { SIZES } from '../basics/limits.js';
import type { Draft } from '../store/journal.js';
import { afterMove, afterStep } from './game-state.js';
import type { Drawn, GameEntry, GameState, Moved } from './game-state.js';
import { TAKEN_OVER } from './live-game.js';

export interface PendingMove {
  readonly request: Request<'move' | 'cast'>;
  /** Set if the move was turned down on arrival. It is still answered in its place in the order. */
  readonly refusal?: Refused | undefined;
}

/** What a move is checked against, apart from the game's state. */
export interface MoveTerms {
  readonly gameId: string;
  /** The seat that the player was given. A newer one means that the game has been taken over. */
  readonly seat: number;
  readonly maxTurns: number;
}

/** Checks one move, steps the engine, and adds the entry to the draft. Gives the refusal, if any. */
export function planMove(
  draft: Draft<GameState, GameEntry>,
  request: PendingMove['request'],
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
  if (request.type === 'cast') return planStep(draft, request, terms);
  if (state.cast)
    return refuse('wrong-kind', 'This game is a cast. Send its turns as "cast" messages.');
  if (state.paused && state.game.status === 'playing')
    return refuse('paused', 'The instructor has paused the class.');

  const { key } = request;
  const played = playKey(state.game, key);
  if (!played.ok) return played;
  const isLast = played.value.turn >= terms.maxTurns && played.value.status === 'playing';
  const entry: Moved = {
    type: 'move',
    key: key.toLowerCase(),
    seq,
    at: Date.now(),
    ends: isLast ? 'turn-limit' : undefined,
  };
  draft.add(entry, afterMove(state, entry, played.value));
  return undefined;
}

/** The same for a turn of a cast, which is judged and not played. */
function planStep(
  draft: Draft<GameState, GameEntry>,
  request: Request<'cast'>,
  { maxTurns }: MoveTerms,
): Refused | undefined {
  const { game, cast } = draft.state;
  if (!cast) return refuse('wrong-kind', 'This game is no cast. Start one with "cast": true.');
  if (game.status !== 'playing') return refuse('game-over', 'This game is over.');
  const judged = cast.judge.judge(game, request);
  if (!judged.ok) return judged;
  const { step, next } = judged.value;
  const isLast = !step.status && (game.turn + 1 >= maxTurns || cast.bytes >= SIZES.castBytes);
  const entry: Drawn = {
    type: 'cast',
    step: isLast ? { ...step, status: 'ended', reason: 'turn-limit' } : step,
    seq: request.seq,
    at: Date.now(),
  };
  draft.add(entry, afterStep(draft.state, entry, next));
  return undefined;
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
