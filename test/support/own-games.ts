import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'chai';
import { folderWith } from './cleanup.js';
import { referee, solution } from './hand-ins.js';

export const SOKOBAN = resolve('examples/sokoban');
export const CAVE = resolve('examples/starters/game');

/** A copy of Gem Cave. `changes` are texts in its game.js, each followed by what takes its place. */
export function caveWith(changes = [], levels = undefined) {
  let text = readFileSync(`${CAVE}/game.js`, 'utf8');
  for (let at = 0; at < changes.length; at += 2) {
    expect(text).to.contain(changes[at]);
    text = text.replace(changes[at], () => changes[at + 1]);
  }
  const own = levels ?? { 'first-cave': readFileSync(`${CAVE}/levels/first-cave.txt`, 'utf8') };
  const files = Object.entries(own).map(([name, rows]) => [`levels/${name}.txt`, rows]);
  return folderWith({ 'game.js': text, ...Object.fromEntries(files) });
}

/** Bugs for the solution of Gem Cave. */
export const INTO_BATS = ['or to in bats or (tile', 'or (tile'];
export const GEM_STAYS = ["    rows[me[0]][me[1]] = ' '\n", ''];
/** A course file that leaves only quick rules. */
export const SHORT = 'skip: [chances, unknown-key, wall, bat, locked, bitten, died, escaped]';

export const refereeCave = (changes, args = [], game = CAVE) =>
  referee('cave', solution('cave', changes), ['--game', game, ...args]);
