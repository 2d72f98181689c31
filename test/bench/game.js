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

/** A key that is held down gives so many moves in eight seconds. The hero paces up and down. */
export const WALK = 'ddssddaawwaa'.repeat(20);

/** The first seed under which the dragon spares that hero, and each of its boards. */
export function walk() {
  for (let seed = 0; ; seed++) {
    const games = [startGame(CLASSIC, { seed: `${seed}` }).value];
    for (const key of WALK) games.push(playKey(games.at(-1), key).value ?? games.at(-1));
    if (games.at(-1).status !== 'playing' || games.at(-1).turn < WALK.length) continue;
    const boards = games.map((game) => ({ ...boardAt(game.turn), ...viewGame(game) }));
    return { seed: `${seed}`, boards };
  }
}

const VIEW = viewGame(startGame(CLASSIC, { seed: '' }).value);

/** What Mazecast sends. The peers get it for nothing: they run no rules and store no move. */
export function boardAt(turn) {
  return { type: 'board', game: 'K7MP4Q', seq: turn, ...VIEW, turn };
}
