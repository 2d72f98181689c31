import { counted } from '../../../basics/text.js';
import type { Chosen } from '../../../engine/options.js';
import { withoutVariant } from '../../../referee/judge.js';
import type { Referee, Rule } from '../../../referee/referee.js';
import { dungeonOptionsIn, type DungeonOptions } from '../options.js';
import { wombatDungeon } from '../ruleset.js';
import { probeAppearing, probeCountedBumps, probeCountUpstairs } from './arrival-probes.js';
import type { DungeonBelief } from './belief.js';
import {
  probeCatches,
  probeCatchUpstairs,
  probeCorners,
  probeEachSide,
  probeEarlyCheck,
  probeNewcomer,
  probeReach,
} from './catch-probes.js';
import { SAMPLE } from './dungeons.js';
import { probeBadFile, probeCount, probeExit, probeQuit, probeShown } from './file-probes.js';
import { FREE_PLAY } from './free-play.js';
import { dungeonJudge } from './judge.js';
import {
  probeApples,
  probeDoors,
  probeKeyLimit,
  probeKeys,
  probeKeysUpstairs,
  probeLadder,
  probeMoves,
  probeRefusals,
  probeStart,
  probeWalls,
} from './player-probes.js';
import { probeSharing } from './sharing-probes.js';
import { probeRedraws, probeSteps } from './step-probes.js';
import { probeTeleport } from './teleport-probes.js';
import { DUNGEON_VARIANTS } from './variants.js';
import { probeOntoStart, probeWombatWalls } from './wombat-probes.js';

const MOVES = 'player-moves';
const WOMBATS = ['wombat-steps', 'wombat-walls', 'wombat-catches', 'wombat-appears'];

const LEAST_GAP = 10;
const TOO_CROWDED = `It could not be put to the test, because wombats cannot be told apart when they come less than ${LEAST_GAP} steps apart.`;

export const dungeonReferee = refereeUnder({});

function refereeUnder(chosen: Chosen): Referee<DungeonBelief> {
  const options = dungeonOptionsIn(chosen);
  const { wombatEvery, diagonal } = options;
  const rules = rulesUnder(options);
  return {
    under: refereeUnder,
    ruleset: wombatDungeon,
    judge: dungeonJudge(options),
    variants: diagonal ? withoutVariant(DUNGEON_VARIANTS, 'corners') : DUNGEON_VARIANTS,
    shownRule: 'floor-shown',
    movesRule: MOVES,
    sample: SAMPLE,
    freePlay: FREE_PLAY,
    rules:
      wombatEvery < LEAST_GAP
        ? rules.map((rule) =>
            WOMBATS.includes(rule.id)
              ? { ...rule, probes: [() => Promise.resolve(TOO_CROWDED)] }
              : rule,
          )
        : rules,
  };
}

function rulesUnder({ keyLimit, wombatEvery, diagonal }: DungeonOptions): Rule<DungeonBelief>[] {
  return [
    { id: 'floor-count', demand: 'It asks how many floors there are.', probes: [probeCount] },
    {
      id: 'floor-shown',
      demand: "A floor is read at its header's size, and drawn after every command.",
      lookAlikes: [MOVES, 'player-walls', 'doors', 'wombat-walls'],
      probes: [probeShown],
    },
    {
      id: 'bad-file',
      demand: 'A file with an unknown character is not loaded, and the user is told.',
      probes: [probeBadFile],
    },
    {
      id: MOVES,
      demand: 'The keys w, a, s and d move the player one square.',
      lookAlikes: ['player-walls', 'teleport', 'wombat-catches'],
      probes: [probeMoves],
    },
    {
      id: 'player-walls',
      demand: 'The player never goes through a wall.',
      lookAlikes: [MOVES],
      probes: [probeWalls],
    },
    {
      id: 'refused-key',
      demand: 'An unknown command moves nothing.',
      lookAlikes: [MOVES, 'wombat-steps'],
      probes: [probeRefusals],
    },
    { id: 'quit', demand: 'The key q ends the program.', probes: [probeQuit] },
    {
      id: 'keys',
      demand: 'Walking onto a key takes it off the board.',
      lookAlikes: [MOVES, 'key-limit'],
      probes: [probeKeys],
    },
    {
      id: 'key-limit',
      demand: `The player holds ${counted(keyLimit, 'key')} at most, and walks over any more.`,
      lookAlikes: [MOVES, 'keys', 'doors'],
      probes: [(tester) => probeKeyLimit(tester, keyLimit)],
    },
    {
      id: 'doors',
      demand: 'A door is shut without a key. With one, the key is spent and the door is gone.',
      lookAlikes: [MOVES, 'keys', 'key-limit'],
      probes: [probeDoors],
    },
    {
      id: 'apples',
      demand: 'Walking onto an apple takes it off the board.',
      lookAlikes: [MOVES],
      probes: [probeApples],
    },
    {
      id: 'start-stays',
      demand: 'The E shows again when the player leaves it.',
      lookAlikes: [MOVES],
      probes: [probeStart],
    },
    {
      id: 'ladder',
      demand: 'The key u on a ladder, and only there, starts the next floor on its E.',
      lookAlikes: [MOVES],
      probes: [probeLadder, probeKeysUpstairs],
    },
    {
      id: 'exit',
      demand: 'Reaching the X ends the game.',
      lookAlikes: [MOVES],
      probes: [probeExit],
    },
    {
      id: 'teleport',
      demand: 'A T puts the player on a random square that is no wall or door, and stays.',
      lookAlikes: [MOVES, 'wombat-catches'],
      probes: [probeTeleport],
    },
    {
      id: 'wombat-steps',
      demand: 'A wombat moves at most one square a step, at random.',
      lookAlikes: [...WOMBATS, 'floor-shown', 'refused-key'],
      probes: [probeSteps, probeRedraws],
    },
    {
      id: 'wombat-walls',
      demand: 'A wombat keeps out of walls and doors, ignores T, and erases nothing.',
      lookAlikes: [...WOMBATS, 'floor-shown'],
      probes: [probeWombatWalls, probeOntoStart, probeSharing],
    },
    {
      id: 'wombat-catches',
      demand: `A wombat next to the player${diagonal ? ', even at a corner,' : ''} sends the player back to E.`,
      lookAlikes: [...WOMBATS, 'floor-shown', MOVES],
      probes: [
        probeReach,
        probeCatches,
        probeEachSide,
        probeNewcomer,
        probeCatchUpstairs,
        probeEarlyCheck,
        probeCorners,
      ],
    },
    {
      id: 'wombat-appears',
      demand: `One more wombat appears for every ${counted(wombatEvery, 'step')} on a floor.`,
      lookAlikes: [...WOMBATS, 'floor-shown', 'refused-key'],
      probes: [probeAppearing, probeCountedBumps, probeCountUpstairs],
    },
  ];
}
