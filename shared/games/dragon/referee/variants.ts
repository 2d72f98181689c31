import { variantMaker } from '../../../referee/judge.js';

export const MAZE_VARIANTS = {
  'no-first-board': ['maze-shown', 'It draws no board before the first key.'],
  'no-board-after-refusal': ['maze-shown', 'It draws no board after a refused key.'],
  'no-last-board': ['maze-shown', 'It draws no board after the last move.'],
  'ignores-argument': ['maze-shown', 'It does not read the file that its argument names.'],
  'other-wording': ['positions-shown', 'It prints the coordinates in its own wording or order.'],
  'counted-from-1': ['positions-shown', 'It counts the coordinates from 1.'],
  'no-princess-position': ['positions-shown', "It leaves out the princess's coordinates."],
  'capitals-refused': ['hero-moves', 'It refuses capital letters.'],
  'exit-refused': ['win', 'Without the princess, the hero may not step onto the exit.'],
  'exit-ends': ['win', 'Reaching the exit without the princess ends the game.'],
  'exit-erased': [
    'win',
    'The exit is not drawn again after the hero has stood on it without the princess, but it still wins.',
  ],
  'same-sequence': ['dragon-random', 'The dragon makes the same moves in every run.'],
  corners: ['dragon-kills', 'A dragon that touches the hero at a corner kills too.'],
  'checked-before': ['dragon-kills', 'It also checks for a kill before the dragon moves.'],
} as const;

export const variant = variantMaker(MAZE_VARIANTS);
