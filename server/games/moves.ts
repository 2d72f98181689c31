import { refuse } from '@mazecast/shared/basics/result';
import { playKey } from '@mazecast/shared/engine/game';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Refused } from '../basics/failures.js';
import type { Draft } from '../store/journal.js';
import { afterMove } from './game-state.js';
import type { GameEntry, GameState, Moved } from './game-state.js';
import { TAKEN_OVER } from './live-game.js';

export interface PendingMove {
  readonly request: Request<'move'>;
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
  { key, seq, game: gameId }: Request<'move'>,
  terms: MoveTerms,
): Refused | undefined {
  const { state } = draft;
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
  if (state.paused && state.game.status === 'playing')
    return refuse('paused', 'The instructor has paused the class.');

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
