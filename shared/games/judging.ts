import { accept, refuse, type Result } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import type { Belief, Judge, Ruling, SeenTurn } from '../referee/judge.js';
import type { GameSet } from './game-set.js';
import type { OptionChoices } from './options.js';
import { startGame } from './playing.js';

/** Another program's game, as far as it has been judged. Judging a turn gives a new one, and leaves this one as it is. */
export interface Judging {
  /** What the last turn showed. A turn that needs no remark has none. */
  readonly rulings: readonly Ruling[];
  /** @internal */
  readonly judge: Judge;
  /** @internal */
  readonly state: Belief;
}

export function startJudging(
  gameSet: GameSet,
  level: Level,
  options: OptionChoices = {},
): Result<Judging, 'bad-options'> {
  const playable = startGame(gameSet, level, { ...options, seed: '' });
  if (!playable.ok) return playable;
  const judge = gameSet.findReferee(level.ruleset)?.under(playable.value.options).judge;
  return judge
    ? accept({ rulings: [], judge, state: judge.start(level) })
    : refuse('bad-options', `The game "${level.ruleset}" has no referee.`);
}

/** Says whether the handout allows a turn, under any fair reading and any draw of the dice. */
export function judgeTurn({ judge, state }: Judging, seen: SeenTurn): Judging {
  return { judge, ...judge.turn(state, seen) };
}
