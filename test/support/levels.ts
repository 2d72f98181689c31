import { join } from 'node:path';
import { SHIPPED_LEVELS } from '../../server/basics/paths.js';
import { readLevelAt } from '../../server/levels/disk.js';
import { playKey } from '../../shared/engine/game.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { startGame } from '../../shared/index.js';
import { vaults } from './costly-levels.js';

export const CLASSIC_ROUTE =
  'ddssddssssssaawwaasswwddssddddwwddwwwwwwddddddssaassssddwwddddssaassddd';

/** The dragon is walled in, so these keys always win and waiting is safe for ever. */
export const SAFE_MAZE = `
  +-----+-+
  |h P F|D|
  +-----+-+`;
export const SAFE_ROUTE = 'dddd';

/** The same, with a dragon that has room to show what the seed decides. */
export const PEN_MAZE = `
  +-----+-----+
  |h P F|     |
  +-----+  D  |
        |     |
        +-----+`;

export const TWO_FLOORS = ['3 7\n#######\n#EKL#W#\n#######', '3 7\n#######\n#EDX#W#\n#######'];

/** Its boards are 40 KB, so a few hundred fill any socket's buffers. */
export const HUGE_MAZE = ['h P F|D|'.padEnd(200, '-'), ...Array(199).fill('-'.repeat(200))].join(
  '\n',
);

export async function shipped(name) {
  return (await readLevelAt(SHIPPED_GAMES, join(SHIPPED_LEVELS, name))).level;
}

/** The game after `keys`. Refused keys are skipped. */
export function played(level, settings, keys) {
  let game = startGame(level, settings).value;
  for (const key of keys) game = playKey(game, key).value ?? game;
  return game;
}

/** A seed under which `keys` end with `status`. */
export function seedThat(status, level, keys) {
  for (let seed = 0; ; seed++) {
    if (played(level, { seed: `s${seed}` }, keys).status === status) return `s${seed}`;
  }
}

export const VAULTS = vaults();

/** Just under 1 MiB: 26 floors of 200 by 200. `twist` makes levels that differ. */
export function megabyteLevel(twist = 0) {
  const row = (text) => text.padEnd(200, '#');
  const floor = (goal) => [
    row(`#E ${goal}#W`),
    row('#'.repeat(twist % 100) + ' '),
    row('#'.repeat(twist / 100) + ' '),
    ...Array(197).fill(row('')),
  ];
  return { name: 'big', ruleset: 'wombat', floors: [...Array(25).fill(floor('L')), floor('X')] };
}
