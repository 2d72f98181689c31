import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORRIDOR } from './casts.js';
import { solution } from './hand-ins.js';

export const PYTHON = ['--', 'python3', 'game.py'];
export const WALKS_UP = ['random.choice("wsad")', '"w"', 'tiles.get(step) == " "', 'step in tiles'];

export function handIn(changes) {
  const folder = solution('python', changes);
  writeFileSync(join(folder, 'maze.txt'), `${CORRIDOR.join('\n')}\n`);
  return folder;
}
