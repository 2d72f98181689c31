import { randomStrategy } from '../../bots/strategies.js';
import { MOVE_COMMANDS, QUIT_COMMAND } from '../../engine/guide.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { DIAGONAL } from '../diagonal.js';
import { carefulHero } from './careful.js';
import { DRAGON, EXIT, HERO, HERO_WITH_PRINCESS, mazeFormat, PRINCESS, WALLS } from './format.js';
import { mazeGenerator } from './generator.js';
import { mazeOdds } from './odds.js';
import { mazeProgress } from './progress.js';
import { stepMaze, WAIT_KEY } from './rules.js';
import { showMaze } from './scene.js';
import { judgeMaze, measureMaze } from './search.js';
import { arrangeMaze, startMaze, type MazeState } from './state.js';

export const dragonMaze: Ruleset<MazeState, typeof DIAGONAL.name> = {
  id: 'dragon',
  version: 1,
  guide: {
    title: 'Dragon Maze',
    goal: 'Fetch the princess, then reach the exit. Never end a turn next to the dragon.',
    tiles: [
      { symbols: HERO, name: 'hero', kind: 'player' },
      { symbols: HERO_WITH_PRINCESS, name: 'hero with princess', kind: 'player' },
      { symbols: DRAGON, name: 'dragon', kind: 'monster' },
      { symbols: PRINCESS, name: 'princess', kind: 'friend' },
      { symbols: EXIT, name: 'exit', kind: 'exit' },
      { symbols: WALLS, name: 'wall', kind: 'wall' },
    ],
    commands: [...MOVE_COMMANDS, { key: WAIT_KEY, name: 'wait' }, QUIT_COMMAND],
    options: [DIAGONAL],
  },
  format: mazeFormat,
  start: startMaze,
  step: stepMaze,
  show: showMaze,
  progress: mazeProgress,
  judge: judgeMaze,
  measure: measureMaze,
  generator: mazeGenerator,
  starter: {
    noun: 'maze',
    text: '+-+-+-+-+-+\n|h        |\n+ +-+ +-+ +\n|   |P    |\n+ + +-+-+ +\n|D        F\n+-+-+-+-+-+\n',
  },
  strategies: { random: randomStrategy, careful: carefulHero },
  odds: mazeOdds,
  arrange: arrangeMaze,
};
