import { dragonMaze } from './dragon/ruleset.js';
import { present } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { wombatDungeon } from './wombat/ruleset.js';

/** The only place outside a game's folder that names it. */
export const RULESETS: readonly Ruleset[] = [dragonMaze, wombatDungeon];

export function findRuleset(id: string): Ruleset | undefined {
  return RULESETS.find((ruleset) => ruleset.id === id);
}

export function rulesetOf(level: Level): Ruleset {
  return present(findRuleset(level.ruleset), `a ruleset called "${level.ruleset}"`);
}
