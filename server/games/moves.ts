import { playKey } from '@mazecast/shared/engine/game';
import { refuse } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Refused } from '../basics/failures.js';
import type { Draft } from '../store/journal.js';
import { REPLACED } from './live-game.js';
import { afterMove } from './game-state.js';
import type { GameEntry, Moved, Table } from './game-state.js';

export interface PendingMove {
  readonly move: Request<'move'>;
  /** Set where the move was turned down on arrival, and only waits for its turn to be answered. */
  readonly refusal?: Refused | undefined;
}

export interface Mover {
  readonly gameId: string;
  readonly seat: number;
  readonly maxTurns: number;
  /** The `seq` that must be sent again before any later move counts. */
  readonly owed: number | undefined;
  refuse(refusal: Refused, seq: number | undefined): void;
}

/** Plans a run of moves, with each answer in its place. Returns the `seq` that is owed afterwards. */
export function planMoves(
  draft: Draft<Table, GameEntry>,
  moves: readonly PendingMove[],
  mover: Mover,
): number | undefined {
  // A move that met `store-away` may have been stored after all, and then nothing can overtake it.
  let owed = (mover.owed ?? 0) > draft.state.seq ? mover.owed : undefined;
  for (const pending of moves) {
    const { seq } = pending.move;
    const overtakes = owed !== undefined && (seq ?? Infinity) > owed;
    const refusal = overtakes
      ? refuse(
          'out-of-order',
          `Move ${owed ?? 0} was not applied. Send it again before any later one.`,
        )
      : (pending.refusal ?? planMove(draft, pending.move, mover));
    if (refusal) draft.afterwards(() => mover.refuse(refusal, seq));
    if (!overtakes) owed = owedAfter(owed, seq, refusal);
  }
  return owed;
}

export function owedAfter(
  owed: number | undefined,
  seq: number | undefined,
  refusal: Refused | undefined,
): number | undefined {
  if (seq === undefined) return owed;
  if (refusal && isRetryable(refusal.code)) return Math.min(seq, owed ?? seq);
  return seq === owed ? undefined : owed;
}

function planMove(
  draft: Draft<Table, GameEntry>,
  { key, seq, game }: Request<'move'>,
  mover: Mover,
): Refused | undefined {
  const table = draft.state;
  if (game !== undefined && game !== mover.gameId) {
    return refuse(
      'wrong-game',
      `This connection is in game ${mover.gameId}, and the move names another.`,
    );
  }
  if (mover.seat < table.seat) return REPLACED;
  if (seq !== undefined && seq <= table.seq) {
    return refuse('already-applied', `Moves up to ${table.seq} have been applied already.`);
  }
  if (table.paused && table.game.status === 'playing')
    return refuse('paused', 'The instructor has paused the class.');
  const played = playKey(table.game, key);
  if (!played.ok) return played;
  const isLast = played.value.turn >= mover.maxTurns && played.value.status === 'playing';
  const entry: Moved = {
    type: 'move',
    key: key.toLowerCase(),
    seq,
    at: Date.now(),
    ends: isLast ? 'turn-limit' : undefined,
  };
  draft.add(entry, afterMove(table, entry, played.value));
  return undefined;
}
