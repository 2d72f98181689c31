// One game and a newcomer, beside a client that asks for the costliest things that the default limits allow.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../../dist/client/sdk/index.js';
import { awaitOdds, startLoad, startServer, startTroubles, stopAll } from '../contenders.js';
import { atMost, printTable } from '../report.js';

const TINY_UPLOAD = { files: [{ name: 'floor_1', content: '#E X#' }] };

export async function badNeighbour({ size, rounds }) {
  console.log(
    '\nBad neighbour: one game and a newcomer, beside each trouble and then all, with the default limits',
  );
  const names = await startTroubles()('names');
  const all = { together: names };
  const alone = { calm: [], ...Object.fromEntries(names.map((name) => [name, [name]])) };
  const results = {};
  for (const [title, troubles] of Object.entries(size(200) === 1 ? all : { ...alone, ...all })) {
    results[title] = [];
    for (let round = 0; round < rounds(3); round++)
      results[title].push(await beside(troubles, size));
  }
  printTable(results, {
    p50: "neighbour's p50 ms",
    p99: 'p99 ms',
    newcomer: "newcomer's ms",
    peak: 'peak MB',
  });
  for (const [title, runs] of Object.entries(results))
    atMost(
      `the neighbour's p99 ms, ${title}`,
      runs.map(({ p99 }) => p99),
      50,
    );
}

async function beside(names, size) {
  const server = await startServer('Mazecast', [], { hasLimits: true });
  await awaitOdds(server.url);
  const client = connect(server.url, { timeoutMs: 60_000 });
  const neighbour = await startLoad('Mazecast', server.url, { spectators: 3 });
  const troubles = startTroubles();
  await troubles('prepare', { url: server.url, names, divisor: 200 / size(200) });

  // The rest keeps the neighbour itself under the limit on messages.
  const playing = neighbour.ask('turns', { restMs: 11, sleeps: true });
  await troubles('begin');
  await sleep(size(4000));
  const [newcomer] = await Promise.all([timeNewcomer(client), sleep(size(4000))]);
  neighbour.stop();
  const figures = { ...(await playing), newcomer, peak: (await server.ask('cpu')).peak / 1e6 };
  client.close();
  await stopAll();
  return figures;
}

/** From the same address, it uploads a level, makes a class, joins it and moves. A refusal fails the run. */
async function timeNewcomer(client) {
  const startedAt = performance.now();
  const { id: level } = await client.api.upload(TINY_UPLOAD);
  const { code } = await client.api.createClass('Newcomers');
  await (await client.start({ level, class: code, name: 'Ada' })).play('d');
  return performance.now() - startedAt;
}
