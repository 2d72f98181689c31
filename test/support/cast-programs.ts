import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORRIDOR } from './casts.js';
import { solution } from './hand-ins.js';
import { finish, launchCli } from './programs.js';
import { serve } from './server.js';

export const PYTHON = ['--', 'python3', 'game.py'];
export const WALKS_UP = ['random.choice("wsad")', '"w"', 'tiles.get(step) == " "', 'step in tiles'];

export function handIn(changes) {
  const folder = solution('python', changes);
  writeFileSync(join(folder, 'maze.txt'), `${CORRIDOR.join('\n')}\n`);
  return folder;
}

/** Starts a cast, and watches it before any key is typed. */
export async function startCast(server, cwd, { args = PYTHON, game = 'dragon', env } = {}) {
  const program = launchCli(['cast', game, '--server', server.url, ...args], { cwd, env });
  const [, id] = await program.says(/\/watch\/(\w+)\n/, 'stderr');
  return { program, id, spectator: await server.client.watch(id) };
}

export async function castWith(changes, input, options) {
  const server = await serve();
  const { program, id, spectator } = await startCast(server, handIn(changes), options);
  const result = await finish(program, input);
  const last = (await server.client.api.game(id)).board;
  return { ...result, server, id, spectator, last, replay: await server.client.api.replay(id) };
}

export const keysOf = ({ steps }) =>
  steps.flatMap(({ key }) => (key === undefined ? [] : [key ?? '?'])).join('');
