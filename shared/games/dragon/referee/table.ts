import type { RubricItem } from '../../../referee/referee.js';

/** The handout's 30 points. */
export const MAZE_TABLE: readonly RubricItem[] = [
  { name: 'Fields', points: 2, rules: ['piece-fields', 'maze-fields'] },
  {
    name: 'Methods of GamePiece',
    points: 3,
    rules: ['piece-constructors', 'piece-moves', 'piece-accessors', 'piece-adjacent'],
  },
  {
    name: 'loadMazeFile and printMaze',
    points: 5,
    rules: ['load-method', 'print-method', 'file-argument', 'maze-shown', 'positions-shown'],
  },
  {
    name: 'moveHero',
    points: 5,
    rules: ['hero-method', 'hero-moves', 'hero-walls', 'refused-key', 'rescue'],
  },
  {
    name: 'moveDragon',
    points: 5,
    rules: ['dragon-method', 'dragon-steps', 'dragon-walls', 'dragon-random', 'dragon-kills'],
  },
  { name: 'main', points: 5, rules: ['win', 'endings-told', 'turn-order'] },
  { name: 'Names', points: 1, rules: [] },
  { name: 'Indentation', points: 1, rules: [] },
  { name: 'Comments', points: 3, rules: [] },
];
