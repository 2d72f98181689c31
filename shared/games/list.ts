// One line for each game, and for each older version of its rules. Nothing else names a game's folder.
export { dragonMaze } from './dragon/ruleset.js';
export { wombatDungeon } from './wombat/ruleset.js';
