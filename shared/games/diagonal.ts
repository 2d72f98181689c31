import type { GameOption } from '../engine/options.js';

/** Both handouts have a monster that catches from an adjacent square, and courses differ on corners. */
export const DIAGONAL: GameOption<'diagonal'> = {
  name: 'diagonal',
  label: 'Monsters catch diagonally',
  help: 'monsters also catch across corners',
};
