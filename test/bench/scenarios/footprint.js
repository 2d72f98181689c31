// What Mazecast costs apart from sending: memory, and the time of single operations.
import { setTimeout as sleep } from 'node:timers/promises';
import { startTestServer } from '../../../dist/cli/testing/index.js';
import { SHIPPED_LEVELS } from '../../../dist/server/basics/paths.js';
import { readLevelAt } from '../../../dist/server/levels/disk.js';
import { SHIPPED_GAMES } from '../../../dist/shared/games/shipped.js';
import {
  generateLevel,
  playKey,
  readLevel,
  startGame,
  winChanceOf,
  writeLevel,
} from '../../../dist/shared/index.js';
import { enter, startLoad, stopAll } from '../contenders.js';
import { CLASSIC } from '../game.js';
import { atMost, column, printTable, ratios, spread } from '../report.js';

async function kilobytesEach(name, count, shape) {
  const { server } = await enter(name, { spectators: 200 });
  await sleep(300);
  const before = await server.ask('memory');
  await startLoad(name, server.url, shape);
  const after = await server.ask('memory');
  await stopAll();
  return {
    held: (after.held - before.held) / count / 1000,
    rss: (after.rss - before.rss) / count / 1000,
  };
}

export async function memory({ size, rounds }) {
  const [spectators, games] = [size(10_000), size(3000)];
  console.log(
    `\nMemory: ${spectators} idle spectators; ${games} idle games, each with its player's socket`,
  );
  const results = { Mazecast: [], 'plain ws': [], 'Mazecast, a game': [] };
  for (let round = 0; round < rounds(3); round++) {
    for (const name of ['Mazecast', 'plain ws'])
      results[name].push(await kilobytesEach(name, spectators, { spectators }));
    results['Mazecast, a game'].push(await kilobytesEach('Mazecast', games, { games }));
  }
  printTable(results, { held: 'heap and buffers, KB', rss: 'resident, KB' });
  for (const field of ['held', 'rss'])
    atMost(
      `a spectator (${field}), Mazecast ÷ plain ws`,
      ratios(results.Mazecast, results['plain ws'], field),
      1.3,
    );
  atMost('a game (held), KB', column(results['Mazecast, a game'], 'held'), 20);
}

async function timed(rounds, work) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const startedAt = performance.now();
    const afterwards = await work();
    times.push(performance.now() - startedAt);
    if (typeof afterwards === 'function') await afterwards();
  }
  return times;
}

export async function engine({ size, rounds }) {
  console.log('\nSingle operations');
  const steps = size(300_000);
  for (const name of ['classic', 'dungeon']) {
    const { level } = await readLevelAt(SHIPPED_GAMES, `${SHIPPED_LEVELS}/${name}`);
    const first = startGame(level, { seed: name }).value;
    const times = await timed(rounds(5), () => {
      // Games of 200 turns, as people play them: an endless dungeon would fill up with wombats.
      for (let [step, game] = [0, first]; step < steps; step++) {
        game =
          playKey(game.status === 'playing' && game.turn < 200 ? game : first, 'da'[game.turn % 2])
            .value ?? first;
      }
    });
    console.log(`  steps a second on ${name}: ${spread(times.map((ms) => (steps / ms) * 1000))}`);
  }
  for (const side of [100, 200]) {
    const files = writeLevel(
      generateLevel({ ruleset: 'wombat', seed: '', rows: side, cols: side, floors: 1 }).value,
    );
    atMost(
      `ms to read a ${side}×${side} level`,
      await timed(rounds(9), () => readLevel('big', files)),
      50,
    );
  }
  atMost('ms to solve classic', await timed(rounds(5), () => winChanceOf(CLASSIC)), 2000);
  const serveMazes = async () => {
    const server = await startTestServer({ seed: null, timeoutMs: Infinity });
    await Promise.all(Array.from({ length: size(300) }, () => server.start('random-dragon')));
    return () => server.close();
  };
  atMost(`ms to serve ${size(300)} proved mazes`, await timed(rounds(3), serveMazes), 10_000);
  const startAndClose = () => startTestServer().then((server) => () => server.close());
  atMost('ms to start a test server', await timed(rounds(9), startAndClose), 100);
}

export async function wall({ size }) {
  console.log(`\nWall: ${size(200)} students, 3 moves a second each`);
  const server = await startTestServer();
  const { code, key } = await server.client.api.createClass('Bench');
  const students = await Promise.all(
    Array.from({ length: size(200) }, (_, number) =>
      server.start({ class: code, name: `${number}`, level: 'dungeon' }),
    ),
  );
  const [instructor, sentAt, ages] = [await server.client.monitor(code, key), new Map(), []];
  instructor.on(
    'board',
    ({ game, turn }) => turn > 0 && ages.push(performance.now() - sentAt.get(`${game} ${turn}`)),
  );
  const play = async (student, index) => {
    await sleep((333 * index) / students.length);
    for (let turn = 1; turn <= size(15); turn++) {
      sentAt.set(`${student.id} ${turn}`, performance.now());
      await Promise.all([student.move('u'), sleep(333)]);
    }
  };
  await Promise.all(students.map(play));
  await server.close();
  atMost('ms from a move to the instructor, at worst', [Math.max(...ages)], 1000);
}
