// Scenarios that set Mazecast beside its peers.
import { alternate, CONTENDERS, enter, measure, stopAll } from '../contenders.js';
import { atLeast, atMost, column, median, printTable, ratios } from '../report.js';

const CPU_AND_DELAY = { cpu: 'CPU µs/board', p99: 'p99 delay ms' };

async function race(names, shape, rounds, run) {
  const entrants = [];
  for (const name of names) entrants.push(await enter(name, shape));
  const results = await alternate(entrants, rounds, run);
  await stopAll();
  return results;
}

export async function hall({ size, rounds, only }) {
  const costs = [];
  for (const full of [100, 1000, 10_000]) {
    const spectators = size(full);
    const names = full === 100 ? ['Mazecast', 'floor'] : (only ?? Object.keys(CONTENDERS));
    const count = Math.max(2, size(10_000 / full));
    console.log(`\nHall: ${spectators} spectators, a turn at a time`);
    const results = await race(names, { spectators }, rounds(25), (entrant, isWarmUp) =>
      measure(entrant, 'turns', { count: isWarmUp ? 5 * count : count }),
    );
    printTable(results, CPU_AND_DELAY);
    costs.push(median(column(results.Mazecast, 'cpu')));
    if (full === 100) continue;
    for (const name of names.slice(2))
      atLeast(
        `CPU, ${name} ÷ Mazecast`,
        ratios(results[name], results.Mazecast, 'cpu'),
        name === 'plain ws' ? 1.2 : 1,
      );
    atMost('CPU, Mazecast ÷ floor', ratios(results.Mazecast, results.floor, 'cpu'), 1.1);
  }
  console.log(
    `\nCPU µs/board from the smallest hall to the largest: ${costs.map((cost) => cost.toFixed(2)).join(', ')}`,
  );
}

export async function burst({ size, rounds }) {
  console.log(`\nBurst: 200 moves at once, ${size(1000)} spectators`);
  const run = (entrant) => measure(entrant, 'turns', { count: 1, together: 200 });
  const results = await race(
    ['Mazecast', 'plain ws', 'corked ws'],
    { spectators: size(1000) },
    rounds(7),
    run,
  );
  printTable(results, CPU_AND_DELAY);
  for (const [name, target] of [
    ['plain ws', 20],
    ['corked ws', 5],
  ]) {
    for (const field of ['cpu', 'p99'])
      atLeast(
        `${CPU_AND_DELAY[field]}, ${name} ÷ Mazecast`,
        ratios(results[name], results.Mazecast, field),
        target,
      );
  }
}

export async function heldKey({ size, rounds }) {
  console.log(`\nHeld key: 30 moves a second, ${size(5000)} spectators, ${size(20)} s`);
  const run = (entrant, isWarmUp) =>
    measure(entrant, 'paced', { hertz: 30, seconds: isWarmUp ? 1 : size(20) });
  const results = await race(['Mazecast', 'plain ws'], { spectators: size(5000) }, rounds(3), run);
  printTable(results, { ...CPU_AND_DELAY, early: 'p99, first quarter', late: 'p99, last quarter' });
  atLeast(
    'p99 delay, plain ws ÷ Mazecast',
    ratios(results['plain ws'], results.Mazecast, 'p99'),
    10,
  );
  atMost(
    "Mazecast's p99, last quarter ÷ first",
    results.Mazecast.map(({ early, late }) => late / early),
    1.25,
  );
}

export async function campus({ size, rounds }) {
  console.log(`\nCampus: ${size(300)} games, 30 spectators each, 3 moves a second`);
  // Long enough for every round to include a few of SQLite's checkpoints.
  const run = (entrant) => measure(entrant, 'paced', { hertz: 3, seconds: size(10) });
  const results = await race(
    ['Mazecast', 'plain ws'],
    { games: size(300), spectators: 30 },
    rounds(5),
    run,
  );
  printTable(results, { ...CPU_AND_DELAY, p50: 'median delay ms' });
  atLeast('CPU, plain ws ÷ Mazecast', ratios(results['plain ws'], results.Mazecast, 'cpu'), 1);
  atMost('p99 delay, Mazecast ÷ plain ws', ratios(results.Mazecast, results['plain ws'], 'p99'), 2);
}
