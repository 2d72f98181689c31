import { accept, refuse, required } from '@mazecast/shared/basics/result';
import { viewGame } from '@mazecast/shared/engine/game';
import type { Board } from '@mazecast/shared/protocol/server-messages';
import type { Caller } from '../basics/caller.js';
import type { Answer } from '../basics/failures.js';
import { SIZES } from '../basics/limits.js';
import { inSlices } from '../basics/slices.js';
import { fold } from './game-folding.js';
import type { GameEntry, GameState } from './game-state.js';
import type { HostGame } from './host-game.js';

export interface TurnRange {
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

export function boardOf(gameId: string, { seq, game, isSteered }: GameState): Board {
  const board: Board = { type: 'board', game: gameId, seq, ...viewGame(game) };
  return isSteered ? { ...board, steered: true } : board;
}

/** The last board of each turn in the range that has been played. */
export async function pastBoards(
  { id, journal, boardBytes }: HostGame,
  range: TurnRange,
  caller: Caller,
): Promise<Answer<Board[]>> {
  const longest = Math.min(SIZES.pastTurns, Math.ceil(SIZES.pastBytes / boardBytes));
  const { from = 0, to = from + longest - 1 } = range;
  if (to < from) return refuse('bad-message', '"to" must not be less than "from".');
  if (to - from >= longest)
    return refuse('bad-message', `Ask for at most ${longest} turns of this game at a time.`);
  if (from > journal.state.game.turn) return accept([]);
  const states = await pastStates(journal, from, to, caller);
  return accept(await inSlices(states, (each) => boardOf(id, each), { caller }));
}

/** For a turn that has been played. */
export async function stateAt(journal: HostGame['journal'], turn: number): Promise<GameState> {
  const [state] = await pastStates(journal, turn, turn);
  return required(state, `turn ${turn}`);
}

/** It folds from the nearest checkpoint, so a late turn costs no more than an early one. */
async function pastStates(
  journal: HostGame['journal'],
  from: number,
  to: number,
  caller?: Caller,
): Promise<GameState[]> {
  const nearest = journal.checkpoints.findLast((each) => each.state.game.turn <= from);
  const { length, state: first } = required(nearest, 'the checkpoint of turn 0');
  const states: GameState[] = first.game.turn === from ? [first] : [];
  let state = first;
  const foldIn = (text: string): void => {
    if (state.game.turn > to) return;
    state = fold(state, JSON.parse(text) as GameEntry);
    const { turn } = state.game;
    if (turn >= from && turn <= to) states[turn - from] = state;
  };
  for await (const page of journal.pages(length)) {
    await inSlices(page, foldIn, { caller });
    if (state.game.turn > to) break;
  }
  return states;
}
