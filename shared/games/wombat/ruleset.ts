import { accept } from '../../basics/result.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { randomStrategy } from '../../engine/strategy.js';
import { carefulExplorer } from './careful.js';
import { dungeonFormat, TILE } from './format.js';
import { dungeonGenerator } from './generator.js';
import { dungeonProgress } from './progress.js';
import { stepDungeon } from './rules.js';
import { COMMANDS, showDungeon } from './scene.js';
import { judgeDungeon, measureDungeon } from './search/level.js';
import { startDungeon } from './state.js';
import type { DungeonState } from './state.js';

export const wombatDungeon: Ruleset<DungeonState> = {
  id: 'wombat',
  version: 1,
  guide: {
    title: 'Wombat Dungeon',
    goal: 'Climb the ladders to the exit. Keys open doors; wombats send you back to the start.',
    tiles: [
      { symbols: TILE.player, name: 'player', kind: 'player' },
      { symbols: TILE.wombat, name: 'wombat', kind: 'monster' },
      { symbols: TILE.start, name: 'start', kind: 'start' },
      { symbols: TILE.key, name: 'key', kind: 'key' },
      { symbols: TILE.door, name: 'door', kind: 'door' },
      { symbols: TILE.teleport, name: 'teleport', kind: 'magic' },
      { symbols: TILE.apple, name: 'apple', kind: 'treasure' },
      { symbols: TILE.ladder, name: 'ladder', kind: 'exit' },
      { symbols: TILE.exit, name: 'exit', kind: 'exit' },
      { symbols: TILE.wall, name: 'wall', kind: 'wall' },
    ],
    commands: COMMANDS,
  },
  format: dungeonFormat,
  start: startDungeon,
  step: (state, key, dice) => accept(stepDungeon(state, key, dice)),
  show: showDungeon,
  progress: dungeonProgress,
  judge: judgeDungeon,
  measure: measureDungeon,
  generator: dungeonGenerator,
  strategies: { random: randomStrategy, careful: carefulExplorer },
};
