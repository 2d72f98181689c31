// Scenarios in which one game must stay playable while the server is busy with something else.
import { enter, startLoad, stopAll } from '../contenders.js';
import { atMost, column, printTable, ratios } from '../report.js';

export async function neighbour({ size, rounds }) {
  console.log(`\nNeighbour: a game with 3 spectators beside a hall of ${size(10_000)}`);
  const { server, load: hall } = await enter('Mazecast', { spectators: size(10_000) });
  const small = await startLoad('Mazecast', server.url, { spectators: 3 });
  const results = [];
  for (let round = 0; round <= rounds(5); round++) {
    const playing = small.ask('turns', { restMs: 5, sleeps: true });
    const { msPerTurn } = await hall.ask('turns', { count: 15 });
    small.stop();
    results.push({ ...(await playing), msPerTurn });
  }
  printTable(
    { Mazecast: results.slice(1) },
    { p99: "small game's p99 ms", msPerTurn: "hall's ms/turn" },
  );
  atMost(
    "its p99 ÷ the hall's turn",
    results.slice(1).map(({ p99, msPerTurn }) => p99 / msPerTurn),
    0.25,
  );
}

export async function joinStorm({ size, rounds }) {
  console.log('\nJoin storm: spectators arrive together while the player moves ten times a second');
  const results = { [size(1250)]: [], [size(5000)]: [] };
  for (let round = 0; round < rounds(3); round++) {
    for (const spectators of Object.keys(results).map(Number)) {
      const { server, load: player } = await enter('Mazecast', {});
      const crowd = await startLoad('Mazecast', server.url);
      // Warms the server up on another game, so that compiling does not pass for the cost of joining.
      await startLoad('Mazecast', server.url, { spectators: size(1000) });
      const [before, startedAt] = [await server.ask('cpu'), performance.now()];
      const playing = player.ask('turns', { restMs: 100, sleeps: true });
      await crowd.ask('storm', { url: server.url, id: player.id, spectators });
      const [after, ms] = [await server.ask('cpu'), performance.now() - startedAt];
      player.stop();
      results[spectators].push({
        ...(await playing),
        cpu: (after.cpu - before.cpu) / spectators,
        ms,
      });
      await stopAll();
    }
  }
  printTable(results, { cpu: 'CPU µs/join', ms: 'ms for all', p99: "player's p99 ms" });
  const [few, many] = Object.values(results);
  atMost('CPU per join, four times as many ÷ few', ratios(many, few, 'cpu'), 1.25);
  atMost("the player's p99 ms", column(many, 'p99'), 250);
}
