import type { Referee } from '../../../referee/referee.js';
import { TILE } from '../format.js';
import { wombatDungeon } from '../ruleset.js';
import type { DungeonBelief } from './belief.js';
import { probeCatches } from './catch-probes.js';
import { SAMPLE } from './dungeons.js';
import { probeBadFile, probeCount, probeExit, probeQuit, probeShown } from './file-probes.js';
import { dungeonJudge } from './judge.js';
import {
  probeApples,
  probeDoors,
  probeKeyLimit,
  probeKeys,
  probeLadder,
  probeMoves,
  probeRefusals,
  probeStart,
  probeTeleport,
  probeWalls,
} from './player-probes.js';
import { probeSteps } from './step-probes.js';
import { DUNGEON_VARIANTS } from './variants.js';
import { probeAppearing, probeWombatWalls } from './wombat-probes.js';

const MOVES = 'player-moves';
const needs = [MOVES];

export const dungeonReferee: Referee<DungeonBelief> = {
  ruleset: wombatDungeon,
  judge: dungeonJudge,
  variants: DUNGEON_VARIANTS,
  shownRule: 'floor-shown',
  sample: SAMPLE,
  walkable: TILE.floor,
  rules: [
    { id: 'floor-count', demand: 'It asks how many floors there are.', probe: probeCount },
    {
      id: 'floor-shown',
      demand: "A floor is read at its header's size, and drawn after every command.",
      probe: probeShown,
    },
    {
      id: 'bad-file',
      demand: 'A file with an unknown character is not loaded, and the user is told.',
      probe: probeBadFile,
    },
    { id: MOVES, demand: 'The keys w, a, s and d move the player one square.', probe: probeMoves },
    {
      id: 'player-walls',
      demand: 'The player never goes through a wall.',
      needs,
      probe: probeWalls,
    },
    { id: 'refused-key', demand: 'An unknown command moves nothing.', needs, probe: probeRefusals },
    { id: 'quit', demand: 'The key q ends the program.', probe: probeQuit },
    { id: 'keys', demand: 'Walking onto a key takes it off the board.', needs, probe: probeKeys },
    {
      id: 'key-limit',
      demand: 'The player holds three keys at most, and walks over a fourth.',
      needs: [MOVES, 'keys'],
      probe: probeKeyLimit,
    },
    {
      id: 'doors',
      demand: 'A door is shut without a key. With one, the key is spent and the door is gone.',
      needs: [MOVES, 'keys'],
      probe: probeDoors,
    },
    {
      id: 'apples',
      demand: 'Walking onto an apple takes it off the board.',
      needs,
      probe: probeApples,
    },
    {
      id: 'start-stays',
      demand: 'The E shows again when the player leaves it.',
      needs,
      probe: probeStart,
    },
    {
      id: 'ladder',
      demand: 'The key u on a ladder, and only there, starts the next floor on its E.',
      needs,
      probe: probeLadder,
    },
    { id: 'exit', demand: 'Reaching the X ends the game.', needs, probe: probeExit },
    {
      id: 'teleport',
      demand: 'A T puts the player on a random square that is no wall or door, and stays.',
      needs,
      probe: probeTeleport,
    },
    {
      id: 'wombat-steps',
      demand: 'A wombat moves at most one square a step, at random.',
      probe: probeSteps,
    },
    {
      id: 'wombat-walls',
      demand: 'A wombat keeps out of walls and doors, ignores T, and erases nothing.',
      probe: probeWombatWalls,
    },
    {
      id: 'wombat-catches',
      demand: 'A wombat next to the player sends the player back to E.',
      needs: [MOVES, 'wombat-steps'],
      probe: probeCatches,
    },
    {
      id: 'wombat-appears',
      demand: 'One more wombat appears for every 30 steps on a floor.',
      needs: [MOVES, 'wombat-steps'],
      probe: probeAppearing,
    },
  ],
};
