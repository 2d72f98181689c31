// From the moment at which a program has drawn a board, to the moment at which a spectator has it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from '../../../dist/client/sdk/index.js';
import { scratchFolder, startServer, stopAll } from '../contenders.js';
import { atMost, column, median, printTable } from '../report.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const now = () => performance.timeOrigin + performance.now();
/** The dragon is walled in, so the game lasts. */
const MAZE = readFileSync(here('../../../levels/classic/maze.txt'), 'utf8')
  .replace(/.D./, '|D|')
  .replace(/^(.*\n.*\n.{15}) /, '$1-');

/** Each prints the time once its board is drawn. The texts are a file, a place in it, and what goes before that. */
const PROGRAMS = {
  'C++': [
    'wombat',
    'wombat',
    'main.cpp',
    'printf("Your command',
    'timespec t; clock_gettime(CLOCK_REALTIME, &t); printf("at %.3f\\n", t.tv_sec * 1e3 + t.tv_nsec / 1e6);',
  ],
  Java: [
    'dragon',
    'dragon',
    'src/maze/Project2.java',
    'if (!input.hasNext',
    'var t = java.time.Instant.now(); System.out.println("at " + t.toEpochMilli() + "." + t.getNano() / 100_000 % 10);',
  ],
};

export async function cast({ size, rounds }) {
  console.log("\nCast: from a program's drawing to a spectator's board, at 50 keys a second");
  const results = {};
  for (const [language, program] of Object.entries(PROGRAMS).slice(0, size(2))) {
    results[language] = [];
    for (let round = 0; round < rounds(3); round++)
      results[language].push(await timeCast(program, size(400)));
  }
  printTable(results, { p50: 'p50 ms', p99: 'p99 ms' });
  for (const [language, runs] of Object.entries(results))
    atMost(`the p99 ms for ${language}`, column(runs, 'p99'), 20);
}

async function timeCast([game, solution, file, place, stamp], turns) {
  const server = await startServer('Mazecast', [], { hasLimits: true });
  const folder = scratchFolder();
  const cwd = join(folder.path, 'program');
  cpSync(here(`../../solutions/${solution}`), cwd, { recursive: true });
  writeFileSync(
    join(cwd, file),
    readFileSync(join(cwd, file), 'utf8').replace(place, stamp + place),
  );
  if (game === 'dragon') writeFileSync(join(cwd, 'maze.txt'), MAZE);
  const child = spawn(
    process.execPath,
    [here('../../../cli/mazecast.js'), 'cast', game, '--server', server.url],
    {
      cwd,
      env: { ...process.env, XDG_STATE_HOME: folder.path },
    },
  );
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  const id = await new Promise((resolve, reject) => {
    let said = '';
    child.stderr.on('data', (text) => {
      const link = /watch\/(\w+)\s/.exec((said += text));
      if (link) resolve(link[1]);
    });
    child.on('close', () => reject(new Error(`The cast printed no link: ${said}`)));
  });
  const client = connect(server.url);
  const spectator = await client.watch(id);
  if (game === 'wombat') child.stdin.write('2\n');

  const arrivals = [];
  for (let turn = 1; turn <= turns; turn++) {
    child.stdin.write(turn % 2 === 0 ? 'a\n' : 'd\n');
    await spectator.untilTurn(turn);
    arrivals.push(now());
    await sleep(20);
  }
  child.stdin.end();
  await once(child, 'close');
  const [, ...drawn] = [...printed.matchAll(/at (\d{13}\.\d+)/g)].map(([, time]) => Number(time));
  if (drawn.length !== turns)
    throw new Error(`${drawn.length} boards were drawn for ${turns} keys.`);
  const delays = arrivals.map((time, turn) => time - drawn[turn]).sort((a, b) => a - b);
  client.close();
  folder.remove();
  await stopAll();
  return { p50: median(delays), p99: delays[Math.floor(0.99 * (turns - 1))] };
}
