import type { GameOption } from '../engine/options.js';

/** A monster catches from an adjacent square. Courses differ on whether a shared corner counts. */
export const DIAGONAL: GameOption<'diagonal'> = {
  name: 'diagonal',
  label: 'Monsters catch diagonally',
  help: 'monsters also catch across corners',
};
