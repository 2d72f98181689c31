// `mazecast/game`: all that a game of one's own may import.
export * from './own/helpers.js';
export type { Game, Step } from './own/game.js';
export type { Direction, Rows, Square } from './engine/grid.js';
export type { Dice } from './engine/random.js';
