import { variantMaker } from '../../../referee/judge.js';

export const DUNGEON_VARIANTS = {
  'count-as-argument': ['floor-count', 'It takes the number of floors as an argument.'],
  'txt-ending': ['floor-shown', 'Its files end in .txt.'],
  'header-counts-newline': ['floor-shown', "Its header's width counts the newline."],
  'no-first-board': ['floor-shown', "It draws no board before a floor's first command."],
  'no-board-after-refusal': ['floor-shown', 'It draws no board after a command that does nothing.'],
  'start-closed': ['player-moves', 'The player cannot step onto E again.'],
  'bump-is-no-step': [
    'player-walls',
    'Walking into a wall is no step, so the wombats get no turn.',
  ],
  'quit-asks': ['quit', 'It asks before it quits.'],
  'capital-q': ['quit', 'It quits only on a capital Q.'],
  'door-opens-first': ['doors', 'One step opens a door, and another enters it.'],
  'apples-refused': ['apples', 'It does not load a floor that has an A.'],
  'keys-dropped': ['ladder', 'Keys are not carried upstairs.'],
  'capital-u': ['ladder', 'It climbs only on a capital U.'],
  'draws-again': ['wombat-steps', 'A wombat that is blocked draws again.'],
  'enters-start': ['wombat-walls', 'A wombat may enter E.'],
  'shares-square': ['wombat-walls', 'Two wombats may share a square.'],
  corners: ['wombat-catches', 'A wombat that touches the player at a corner catches too.'],
  'checked-before': ['wombat-catches', 'It also checks for a catch before everybody has moved.'],
  'shown-late': ['wombat-catches', 'A catch shows one board late.'],
  'bumps-not-counted': [
    'wombat-appears',
    'Walking into a wall does not count towards the next wombat.',
  ],
  'one-step-off': ['wombat-appears', 'Each new wombat shows one step early or late.'],
} as const;

export const variant = variantMaker(DUNGEON_VARIANTS);
