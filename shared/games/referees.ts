// Apart from the list of games, so that the page does not load the probes.
import { accept, refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import type { Belief, Judge, Ruling, SeenTurn } from '../referee/judge.js';
import type { Referee } from '../referee/referee.js';
import { mazeReferee } from './dragon/referee/referee.js';
import { startGame } from './playing.js';
import { dungeonReferee } from './wombat/referee/referee.js';

export const REFEREES: readonly Referee[] = [mazeReferee, dungeonReferee];

export function findReferee(id: string): Referee | undefined {
  return REFEREES.find(({ ruleset }) => ruleset.id === id);
}

/** Another program's game, as far as it has been judged. Judging a turn gives a new one, and leaves this one as it is. */
export interface Judging {
  /** What the last turn showed. A turn that needs no remark has none. */
  readonly rulings: readonly Ruling[];
  /** @internal */
  readonly judge: Judge;
  /** @internal */
  readonly state: Belief;
}

/** Give it only the floors that the program plays. */
export function startJudging(level: Level): Result<Judging, 'bad-options'> {
  const playable = startGame(level, { seed: '' });
  if (!playable.ok) return playable;
  const judge = findReferee(level.ruleset)?.judge;
  return judge
    ? accept({ rulings: [], judge, state: judge.start(level) })
    : refuse('bad-options', `The game "${level.ruleset}" has no referee.`);
}

/** Says whether the handout allows a turn, under any fair reading and any draw of the dice. */
export function judgeTurn({ judge, state }: Judging, seen: SeenTurn): Judging {
  return { judge, ...judge.turn(state, seen) };
}
