import type { Ruleset } from '../engine/ruleset.js';
import { dragonMaze } from './dragon/ruleset.js';
import type { OptionName } from './options.js';
import { wombatDungeon } from './wombat/ruleset.js';

/** Each shipped game, and each older version of its rules. Apart from the referees, so that the page loads no probes. */
export const SHIPPED_RULESETS: readonly Ruleset<unknown, OptionName>[] = [
  dragonMaze,
  wombatDungeon,
];
