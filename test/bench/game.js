// The one game that every contender serves: a hero who waits on `classic`.
import { readFileSync } from 'node:fs';
import { drawLevel, playKey, startGame, viewGame } from '../../dist/shared/index.js';

export const CLASSIC = drawLevel(
  readFileSync(new URL('../../levels/classic/maze.txt', import.meta.url), 'utf8'),
  'classic',
);
export const KEY = 'f';

/** A seed under which the dragon leaves the hero alone for `turns`. */
export function calmSeed(turns) {
  for (let seed = 0; ; seed++) {
    let game = startGame(CLASSIC, { seed: `${seed}` }).value;
    while (game.status === 'playing' && game.turn < turns) game = playKey(game, KEY).value;
    if (game.status === 'playing') return `${seed}`;
  }
}

const VIEW = viewGame(startGame(CLASSIC, { seed: '' }).value);

/** What Mazecast sends. The peers get it for nothing: they run no rules and store no move. */
export function boardAt(turn) {
  return { type: 'board', game: 'K7MP4Q', seq: turn, ...VIEW, turn };
}
