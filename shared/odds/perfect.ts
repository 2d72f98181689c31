import { QUIT_COMMAND } from '../engine/ruleset.js';
import { startGame } from '../engine/game.js';
import type { Level } from '../engine/level.js';
import { accept, refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import type { GameOptions } from '../engine/ruleset.js';
import type { Chooser } from '../engine/strategy.js';
import { rounded } from './model.js';

/** The chance of winning a level from its start, with perfect play. */
export function winChanceOf(level: Level, options: Partial<GameOptions> = {}): Result<number> {
  const solved = solveLevel(level, options);
  return solved.ok
    ? accept(rounded(solved.value.odds.chance(solved.value.table, solved.value.start)))
    : solved;
}

/** Solves the level once. The chooser then serves any number of games on it. */
export function perfectChooser(level: Level, options: GameOptions): Result<Chooser> {
  const solved = solveLevel(level, options);
  if (!solved.ok) return solved;
  const { ruleset, odds, table, start } = solved.value;
  return accept((view) => {
    const state = ruleset.arrange?.(start, view);
    const best = state === undefined ? undefined : odds.choices(table, state)[0];
    return best && best.chance > 0 ? best.key : QUIT_COMMAND.key;
  });
}

function solveLevel(level: Level, options: Partial<GameOptions>) {
  const started = startGame(level, { ...options, seed: '' });
  if (!started.ok) return started;
  const { ruleset, state: start } = started.value;
  const { odds } = ruleset;
  if (!odds) return refuse('no-odds', `${ruleset.guide.title} has no odds.`);
  return odds.canSolve(start)
    ? accept({ ruleset, odds, start, table: odds.solve(start) })
    : refuse('no-odds', odds.limit);
}
