// One class over a whole term: what it stores, and what it costs to open again after a restart.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RawSocket } from '../../../dist/cli/testing/index.js';
import { connect } from '../../../dist/client/sdk/index.js';
import { awaitOdds, scratchFolder, startLoad, startServer, stopAll } from '../contenders.js';
import { atMost, printTable } from '../report.js';

const ROUNDS = 50;
/** Each attempt is ten moves on `classic`, and then a quit. */
const ATTEMPT = [...'ddssddssssq'].map((key) => ({ type: 'move', key }));
const STUDENTS_AT_ONCE = 50;

export async function term({ size }) {
  const results = {};
  for (const students of [size(100), size(1000)]) {
    const rounds = size(ROUNDS);
    console.log(`\nTerm: ${students} students, ${rounds} rounds`);
    const data = scratchFolder();
    try {
      const played = await playTerm(data.path, students, rounds);
      results[`${students * rounds} attempts`] = [
        { ...played, ...(await reopen(data.path, played)) },
      ];
    } finally {
      await stopAll();
      data.remove();
    }
  }
  printTable(results, {
    megabytes: 'disk MB',
    load: 'load ms',
    join: 'join ms',
    wall: 'wall ms',
    export: 'export ms',
  });
  printTable(results, {
    playCpu: 'CPU s, playing',
    exportCpu: 'CPU s, load and export',
    p99: "neighbour's p99 ms",
  });
  const runs = Object.values(results).flat();
  atMost(
    'CPU, load and export ÷ playing',
    runs.map((run) => run.exportCpu / run.playCpu),
    0.05,
  );
  atMost("a neighbour's p99 ms, in the worst step", [Math.max(...runs.map(({ p99 }) => p99))], 50);
}

async function playTerm(folder, students, rounds) {
  const server = await startServer('Mazecast', ['--data', folder]);
  const { api } = connect(server.url, { timeoutMs: 60_000 });
  const before = await server.ask('cpu');
  const { code, key } = await api.createClass('Term');
  const tokens = [];
  const sockets = await Promise.all(
    Array.from({ length: STUDENTS_AT_ONCE }, () => RawSocket.open(server.url)),
  );
  for (let round = 0; round < rounds; round++) {
    await api.control(code, key, { action: 'start-round', level: 'classic' });
    let next = 0;
    const takeTurns = async (socket) => {
      for (let number; (number = next++) < students;) {
        const who = tokens[number] ? { student: tokens[number] } : { name: `Student ${number}` };
        socket.send({ type: 'start', class: code, ...who }, ...ATTEMPT);
        tokens[number] = (await socket.drain()).find(({ type }) => type === 'joined').student;
        socket.received.length = 0;
      }
    };
    await Promise.all(sockets.map(takeTurns));
  }
  const playCpu = ((await server.ask('cpu')).cpu - before.cpu) / 1e6;
  await server.shutDown();
  const bytes = readdirSync(folder).reduce(
    (sum, name) => sum + statSync(join(folder, name)).size,
    0,
  );
  return {
    code,
    key,
    student: tokens[0],
    attempts: students * rounds,
    playCpu,
    megabytes: bytes / 1e6,
  };
}

function stepsOf(client, { code, key, student, attempts }) {
  return {
    load: () => client.api.classFacts(code),
    async export() {
      const rows = (await client.api.resultsCsv(code, key)).split('\n').length - 2;
      if (rows !== attempts) throw new Error(`The export has ${rows} rows of ${attempts}.`);
    },
    join: async () => (await client.start({ class: code, student })).move('q'),
    wall: () => client.monitor(code, key),
  };
}

/** The steps are timed alone, and then run again on another server, beside a game that keeps moving. */
async function reopen(folder, played) {
  const figures = { exportCpu: 0, p99: 0 };
  const alone = await startServer('Mazecast', ['--data', folder]);
  let client = connect(alone.url, { timeoutMs: 120_000 });
  for (const [name, step] of Object.entries(stepsOf(client, played))) {
    const [before, startedAt] = [await alone.ask('cpu'), performance.now()];
    await step();
    figures[name] = performance.now() - startedAt;
    if (name === 'load' || name === 'export')
      figures.exportCpu += ((await alone.ask('cpu')).cpu - before.cpu) / 1e6;
  }
  client.close();
  await alone.shutDown();

  const busy = await startServer('Mazecast', ['--data', folder]);
  await awaitOdds(busy.url);
  const neighbour = await startLoad('Mazecast', busy.url, { spectators: 3 });
  await neighbour.ask('turns', { count: 200 });
  client = connect(busy.url, { timeoutMs: 120_000 });
  for (const step of Object.values(stepsOf(client, played))) {
    const playing = neighbour.ask('turns', { restMs: 2, sleeps: true });
    await step();
    neighbour.stop();
    figures.p99 = Math.max(figures.p99, (await playing).p99);
  }
  client.close();
  return figures;
}
