// How long a student waits for a verdict and for a key's board, and what a neighbouring game feels of it.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from '../../../dist/client/sdk/index.js';
import { startServer, stopAll } from '../contenders.js';
import { atMost, column, median, printTable } from '../report.js';

const STAFF_KEY = 'the-staff-key-of-the-benchmark';
const SOLUTION = fileURLToPath(new URL('../../solutions/dragon', import.meta.url));
/** The dragon is walled in, so the game lasts. */
const MAZE = '+-------+-+\n|h    P |D|\n+-----+F+-+\n';
const FILES = readdirSync(SOLUTION, { recursive: true })
  .filter((name) => statSync(join(SOLUTION, name)).isFile())
  .map((name) => ({
    name,
    content: name === 'maze.txt' ? MAZE : readFileSync(join(SOLUTION, name), 'utf8'),
  }));
/** As often as the page asks. */
const POLL_MS = { running: 250, queued: 1000 };

const percentiles = (delays) => {
  const sorted = delays.toSorted((a, b) => a - b);
  return { p50: median(sorted), p99: sorted[Math.floor(0.99 * (sorted.length - 1))] };
};

export async function handIns({ size, rounds }) {
  console.log('\nHand-ins: the model solution in Java, on a server with its own runner');
  const server = await startServer('Mazecast', ['--hand-ins', '--staff-key', STAFF_KEY]);
  const client = connect(server.url, { timeoutMs: 60_000 });
  const { code } = await client.api.createClass('Lab', { key: STAFF_KEY });
  let students = 0;
  const enrol = async () => ({
    client,
    code,
    ...(await client.api.enrol(code, { name: `Student ${++students}` })),
  });

  const alone = [];
  for (let round = 0; round < rounds(5); round++) {
    alone.push(await handIn(await enrol()));
    await sleep(1000);
  }
  printTable({ alone }, { first: 'first verdict, s', last: 'last verdict, s' });
  atMost('seconds to the first verdict', column(alone, 'first'), 3);
  atMost('seconds to the last verdict', column(alone, 'last'), 10);

  const terminal = await openTerminal(alone[0]);
  let keys = size(400);
  const calm = await timeKeys(terminal, () => keys-- > 0);
  const crowd = await Promise.all(Array.from({ length: size(30) }, enrol));
  let isBusy = true;
  const [seconds, busy, neighbour] = await Promise.all([
    Promise.all(crowd.map(handIn))
      .then((all) => Math.max(...column(all, 'last')))
      .finally(() => (isBusy = false)),
    timeKeys(terminal, () => isBusy),
    timeNeighbour(client, () => isBusy),
  ]);
  printTable(
    {
      "a key's board, alone": [calm],
      "a key's board, meanwhile": [busy],
      "a neighbour's move, meanwhile": [neighbour],
    },
    { p50: 'p50 ms', p99: 'p99 ms' },
  );
  atMost(`seconds for ${crowd.length} at once`, [seconds], 120);
  atMost("the p99 ms of a key's board, meanwhile", [busy.p99], 50);
  atMost("the p99 ms of a neighbour's move, meanwhile", [neighbour.p99], 50);
  client.close();
  await stopAll();
}

async function handIn(student) {
  const { client, code, token } = student;
  const startedAt = performance.now();
  const { id } = await client.api.handIn(code, token, { ruleset: 'dragon', files: FILES });
  for (let first; ;) {
    const { soFar = [], report, place = 1 } = await client.api.handInDetail(code, token, id);
    const seconds = (performance.now() - startedAt) / 1000;
    if (soFar.length > 0 || report) first ??= seconds;
    if (report && !report.ok)
      throw new Error(`The solution did not pass: ${JSON.stringify(report)}`);
    if (report) return { ...student, id, first, last: seconds };
    await sleep(POLL_MS[place > 1 ? 'queued' : 'running']);
  }
}

async function openTerminal({ client, code, token, id }) {
  const terminal = await client.run({ class: code, key: token, handIn: id });
  const { game } = await terminal.waitFor('terminal', (news) => news.game);
  return { terminal, spectator: await client.watch(game) };
}

/** From a key until both the player's terminal and a spectator have its board. */
async function timeKeys({ terminal, spectator }, goesOn) {
  const delays = [];
  while (goesOn()) {
    const [startedAt, turn] = [performance.now(), spectator.board.turn + 1];
    terminal.type(turn % 2 === 0 ? 'a\r' : 'd\r');
    await Promise.all([
      terminal.waitForNext('output', () => terminal.output.trimEnd().endsWith('wait)')),
      spectator.untilTurn(turn),
    ]);
    delays.push(performance.now() - startedAt);
    await sleep(100);
  }
  return percentiles(delays);
}

async function timeNeighbour(client, goesOn) {
  const { id } = await client.api.upload({ files: [{ name: 'maze.txt', content: MAZE }] });
  const [game, delays] = [await client.start(id), []];
  while (goesOn()) {
    const startedAt = performance.now();
    await game.move('f');
    delays.push(performance.now() - startedAt);
    await sleep(50);
  }
  return percentiles(delays);
}
