import type { Referee } from '../../../referee/referee.js';
import { dragonMaze } from '../ruleset.js';
import type { MazeBelief } from './belief.js';
import { probeDragonWalls, probeKills, probeRandom, probeSteps } from './dragon-probes.js';
import {
  probeMoves,
  probePositions,
  probeRefusals,
  probeRescue,
  probeShown,
  probeWalls,
  probeWin,
} from './hero-probes.js';
import { mazeJudge } from './judge.js';
import { SAMPLE } from './mazes.js';
import { MAZE_VARIANTS } from './variants.js';

const MOVES = 'hero-moves';

export const mazeReferee: Referee<MazeBelief> = {
  ruleset: dragonMaze,
  judge: mazeJudge,
  variants: MAZE_VARIANTS,
  shownRule: 'maze-shown',
  sample: SAMPLE,
  walkable: ' ',
  rules: [
    {
      id: 'maze-shown',
      demand: 'The maze comes from its file, and is drawn every turn.',
      probe: probeShown,
    },
    {
      id: 'positions-shown',
      demand: "The pieces' coordinates are printed with the maze.",
      needs: [MOVES],
      probe: probePositions,
    },
    {
      id: MOVES,
      demand: 'The keys w, a, s and d move one square, and f waits.',
      probe: probeMoves,
    },
    {
      id: 'hero-walls',
      demand: 'The hero never enters a wall.',
      needs: [MOVES],
      probe: probeWalls,
    },
    {
      id: 'refused-key',
      demand: 'After an unknown key or a move into a wall, nothing moves.',
      needs: [MOVES],
      probe: probeRefusals,
    },
    {
      id: 'rescue',
      demand: 'The princess goes when the hero reaches her, and he becomes H.',
      needs: [MOVES],
      probe: probeRescue,
    },
    {
      id: 'win',
      demand: 'H on the exit wins, wherever the exit is.',
      needs: [MOVES, 'rescue'],
      probe: probeWin,
    },
    {
      id: 'dragon-steps',
      demand: 'The dragon moves at most one square a turn, never diagonally.',
      probe: probeSteps,
    },
    {
      id: 'dragon-walls',
      demand: 'The dragon keeps off walls, the hero, the princess and the exit.',
      probe: probeDragonWalls,
    },
    {
      id: 'dragon-random',
      demand: 'The dragon draws its direction evenly, and stays if it is blocked.',
      needs: [MOVES, 'dragon-steps', 'dragon-walls'],
      probe: probeRandom,
    },
    {
      id: 'dragon-kills',
      demand: 'A dragon next to the hero ends the game, and a distant one does not.',
      needs: [MOVES],
      probe: probeKills,
    },
  ],
};
