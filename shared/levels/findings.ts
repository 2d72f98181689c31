import { findTiles, type Rows } from '../engine/grid.js';
import type { Finding } from '../engine/level.js';

/** Errors for a tile that must be on the board exactly once: one if missing, one for each extra. */
export function requireOne(rows: Rows, tile: string, name: string): Finding[] {
  const squares = findTiles(rows, tile);
  if (squares.length === 0) {
    const fix = `Put one "${tile}" on a blank square.`;
    const message = `There is no ${name}.`;
    return [{ severity: 'error', code: `no-${name}`, message, fix, preventsStart: true }];
  }
  return extras(rows, tile, name);
}

/** An error for each such tile after the first. */
export function extras(rows: Rows, tile: string, name: string): Finding[] {
  const squares = findTiles(rows, tile);
  return squares.slice(1).map((square) => ({
    severity: 'error',
    code: `extra-${name}`,
    message: `There is more than one ${name}: "${tile}" appears ${squares.length} times.`,
    fix: 'Keep one, and replace the others with blanks.',
    square,
  }));
}
