import { accept } from '../../basics/result.js';
import { randomStrategy } from '../../bots/strategies.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { DIAGONAL } from '../diagonal.js';
import { carefulExplorer } from './careful.js';
import { dungeonFormat, TILE } from './format.js';
import { dungeonGenerator } from './generator.js';
import { KEY_LIMIT, WOMBAT_EVERY } from './options.js';
import { dungeonProgress } from './progress.js';
import { stepDungeon } from './rules.js';
import { COMMANDS, showDungeon } from './scene.js';
import { judgeDungeon, measureDungeon } from './search/level.js';
import { startDungeon, type DungeonState } from './state.js';

export const wombatDungeon: Ruleset<DungeonState, typeof DIAGONAL.name> = {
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
    options: [DIAGONAL],
    numbers: [KEY_LIMIT, WOMBAT_EVERY],
  },
  format: dungeonFormat,
  start: startDungeon,
  step: (state, key, dice) => accept(stepDungeon(state, key, dice)),
  show: showDungeon,
  progress: dungeonProgress,
  judge: judgeDungeon,
  measure: measureDungeon,
  generator: dungeonGenerator,
  starter: {
    noun: 'dungeon',
    text: '5 11\n###########\n#E   #  W #\n#    D    #\n# K  #   X#\n###########\n',
    addedFloor: '4 9\n#########\n#E    W #\n#      X#\n#########\n',
  },
  strategies: { random: randomStrategy, careful: carefulExplorer },
};
