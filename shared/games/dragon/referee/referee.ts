import { isOn, type Chosen } from '../../../engine/options.js';
import { withoutVariant } from '../../../referee/judge.js';
import type { Referee } from '../../../referee/referee.js';
import { DIAGONAL } from '../../diagonal.js';
import { dragonMaze } from '../ruleset.js';
import type { MazeBelief } from './belief.js';
import { MAZE_CHECKS } from './checks.js';
import { probeRandom } from './dice-probes.js';
import {
  probeDragonPieces,
  probeDragonWalls,
  probeSteps,
  probeTrampling,
} from './dragon-probes.js';
import { probeEarlyExit, probeKills, probeReach, probeWin } from './ending-probes.js';
import { FREE_PLAY } from './free-play.js';
import {
  probeArgument,
  probeMoves,
  probeRefusals,
  probeRescue,
  probeShown,
  probeWaiting,
  probeWalls,
} from './hero-probes.js';
import { mazeJudge } from './judge.js';
import { SAMPLE } from './mazes.js';
import { probePositions } from './position-probes.js';
import { MAZE_TABLE } from './table.js';
import { MAZE_VARIANTS } from './variants.js';

const MOVES = 'hero-moves';

export const mazeReferee = refereeUnder({});

function refereeUnder(options: Chosen): Referee<MazeBelief> {
  const diagonal = isOn(options, DIAGONAL);
  return {
    under: refereeUnder,
    ruleset: dragonMaze,
    judge: mazeJudge,
    variants: diagonal ? withoutVariant(MAZE_VARIANTS, 'corners') : MAZE_VARIANTS,
    shownRule: 'maze-shown',
    movesRule: MOVES,
    sample: SAMPLE,
    freePlay: FREE_PLAY,
    checks: MAZE_CHECKS,
    table: MAZE_TABLE,
    rules: [
      {
        id: 'maze-shown',
        demand: 'The maze comes from its file, and is drawn every turn.',
        lookAlikes: [MOVES, 'hero-walls', 'dragon-walls'],
        probes: [probeShown, probeArgument],
      },
      {
        id: 'positions-shown',
        demand: "The pieces' coordinates are printed with the maze.",
        probes: [probePositions],
      },
      {
        id: MOVES,
        demand: 'The keys w, a, s and d move one square, and f waits.',
        lookAlikes: ['hero-walls', 'refused-key'],
        probes: [probeMoves, probeWaiting],
      },
      {
        id: 'hero-walls',
        demand: 'The hero never enters a wall.',
        lookAlikes: [MOVES],
        probes: [probeWalls],
      },
      {
        id: 'refused-key',
        demand: 'After an unknown key or a move into a wall, nothing moves.',
        lookAlikes: [MOVES, 'hero-walls', 'dragon-steps'],
        probes: [probeRefusals],
      },
      {
        id: 'rescue',
        demand: 'The princess goes when the hero reaches her, and he becomes H.',
        lookAlikes: [MOVES, 'dragon-walls'],
        probes: [probeRescue],
      },
      {
        id: 'win',
        demand: 'H on the exit wins, wherever the exit is.',
        lookAlikes: [MOVES, 'rescue'],
        probes: [probeWin, probeEarlyExit],
      },
      {
        id: 'dragon-steps',
        demand: 'The dragon moves at most one square a turn, never diagonally.',
        lookAlikes: [MOVES, 'refused-key', 'dragon-walls'],
        probes: [probeSteps],
      },
      {
        id: 'dragon-walls',
        demand: 'The dragon keeps off walls, the hero, the princess and the exit.',
        lookAlikes: ['maze-shown', 'dragon-steps'],
        probes: [probeDragonWalls, probeDragonPieces, probeTrampling],
      },
      {
        id: 'dragon-random',
        demand: 'The dragon draws its direction evenly, and stays if it is blocked.',
        probes: [probeRandom],
      },
      {
        id: 'dragon-kills',
        demand: `A dragon next to the hero${diagonal ? ', even at a corner,' : ''} ends the game, and a distant one does not.`,
        lookAlikes: [MOVES, 'dragon-steps', 'dragon-walls', 'win'],
        probes: [(tester) => probeReach(tester, diagonal), probeKills],
      },
    ],
  };
}
