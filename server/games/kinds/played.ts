import { refuse } from '@mazecast/shared/basics/result';
import { endGame, playKey } from '@mazecast/shared/engine/game';
import type { ListedGame } from '@mazecast/shared/games/playing';
import { REPLAY_VERSION } from '@mazecast/shared/protocol/replay';
import { RECENT_SETBACKS, type GameKind, type GameState, type Moved } from '../game-state.js';
import { afterMoveAt } from '../play-clock.js';

/** A game whose turns the engine plays. Its log holds the keys. */
export const PLAYED: GameKind<Moved> = {
  name: 'played',
  canPause: true,
  open: (first) => first,
  stop: endGame,
  afterNext: (game) => game,
  recordOf: (moves) => ({ version: REPLAY_VERSION, keys: moves.map(({ key }) => key).join('') }),

  plan(draft, request, maxTurns) {
    const { state } = draft;
    if (request.type !== 'move')
      return refuse('wrong-kind', 'This game is no cast. Start one with "cast": true.');
    if (state.paused && state.game.status === 'playing')
      return refuse('paused', 'The instructor has paused the class.');
    const { key, seq } = request;
    const played = playKey(state.game, key);
    if (!played.ok) return played;
    const isLast = played.value.turn >= maxTurns && played.value.status === 'playing';
    const entry: Moved = {
      type: 'move',
      key: key.toLowerCase(),
      seq,
      at: Date.now(),
      ends: isLast ? 'turn-limit' : undefined,
    };
    draft.add(entry, afterMove(state, entry, played.value));
    return undefined;
  },

  fold(state, move) {
    const played = playKey(state.game, move.key);
    if (!played.ok) throw new Error(`A stored move is refused: ${played.message}`);
    return afterMove(state, move, played.value);
  },
};

function afterMove(state: GameState, move: Moved, played: ListedGame): GameState {
  const game = move.ends ? endGame(played, move.ends) : played;
  const isSetback = played.events.some(({ tone }) => tone === 'bad');
  const setbackTurns = isSetback
    ? [...state.setbackTurns, game.turn].slice(-RECENT_SETBACKS)
    : state.setbackTurns;
  const clock = afterMoveAt(state.clock, move.at);
  return { ...state, game, seq: move.seq ?? state.seq, movedAt: move.at, clock, setbackTurns };
}
