import { refuse } from '@mazecast/shared/basics/result';
import { endGame, playKey } from '@mazecast/shared/engine/game';
import type { ListedGame } from '@mazecast/shared/games/playing';
import { REPLAY_VERSION } from '@mazecast/shared/protocol/replay';
import type { Refused } from '../../basics/failures.js';
import type { Draft } from '../../store/journal.js';
import { RECENT_SETBACKS } from '../game-state.js';
import type { GameEntry, GameKind, GameState, Moved } from '../game-state.js';
import { whyHeld } from '../lecture/lecture-state.js';
import { afterMoveAt } from '../play-clock.js';

/** A game whose turns the engine plays. Its log holds the keys. */
export const PLAYED: GameKind<Moved> = {
  name: 'played',
  canPause: true,
  open: (first) => first,
  stop: endGame,
  afterNext: (game) => game,
  recordOf: (moves) => ({ version: REPLAY_VERSION, keys: moves.map(({ key }) => key).join('') }),

  plan: (draft, request, maxTurns) =>
    request.type === 'move'
      ? planKey(draft, { key: request.key, seq: request.seq }, maxTurns)
      : refuse('wrong-kind', 'This game is no cast. Start one with "cast": true.'),
  steer: planKey,

  fold(state, move) {
    const played = playKey(state.game, move.key);
    if (!played.ok) throw new Error(`A stored move is refused: ${played.message}`);
    return afterMove(state, move, played.value);
  },
};

function planKey(
  draft: Draft<GameState, GameEntry>,
  { key, seq, by }: Pick<Moved, 'key' | 'seq' | 'by'>,
  maxTurns: number,
): Refused | undefined {
  const { state } = draft;
  const hold = state.paused ? 'The instructor has paused the class.' : whyHeld(state.lecture, by);
  if (hold !== undefined && state.game.status === 'playing') return refuse('paused', hold);
  const played = playKey(state.game, key);
  if (!played.ok) return played;
  const isLast = played.value.turn >= maxTurns && played.value.status === 'playing';
  const entry: Moved = {
    type: 'move',
    key: key.toLowerCase(),
    seq,
    at: Date.now(),
    by,
    ends: isLast ? 'turn-limit' : undefined,
  };
  // A move changes a lecture too, so that game takes the whole fold.
  draft.add(entry, state.lecture ? undefined : afterMove(state, entry, played.value));
  return undefined;
}

function afterMove(state: GameState, move: Moved, played: ListedGame): GameState {
  const game = move.ends ? endGame(played, move.ends) : played;
  const isSetback = played.events.some(({ tone }) => tone === 'bad');
  const setbackTurns = isSetback
    ? [...state.setbackTurns, game.turn].slice(-RECENT_SETBACKS)
    : state.setbackTurns;
  const clock = afterMoveAt(state.clock, move.at);
  const [seq, isSteered] = [move.seq ?? state.seq, state.isSteered || move.by !== undefined];
  return { ...state, game, seq, movedAt: move.at, clock, setbackTurns, isSteered };
}
