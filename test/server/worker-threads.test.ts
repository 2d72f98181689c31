import { expect } from 'chai';
import { Account } from '../../server/basics/account.js';
import { Shortage } from '../../server/basics/failures.js';
import { checkUpload } from '../../server/levels/checking.js';
import { Lane } from '../../server/workers/lane.js';
import { checkLevel, generateLevel, readLevel, writeLevel } from '../../shared/index.js';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { openMaze, vaults } from '../support/costly-levels.js';
import { SAFE_MAZE } from '../support/levels.js';
import { metric, range, serve, startRaw, until } from '../support/server.js';

const floor = (content) => ({ files: [{ name: 'floor_1', content }] });

describe('the worker threads', () => {
  it("check a tiny upload before another client's many hard ones, which end when it leaves", async () => {
    const server = await serve();
    const leaving = new AbortController();
    let finished = 0;
    for (const twist of range(40, 1))
      server.client.api.upload(floor(vaults(twist)), leaving).then(
        () => finished++,
        () => undefined,
      );
    await until(async () => (await metric(server, 'mazecast_jobs_waiting')) > 20);
    expect(await server.client.api.upload(floor('#E X#'))).to.include({ fewestMoves: 2 });
    expect(finished).to.equal(0);
    leaving.abort();
    await until(async () => (await metric(server, 'mazecast_jobs_waiting')) === 0);
  });

  it('that fail leave a note in an export, in place of the chance given away', async () => {
    const server = await serve();
    const { join, results, code, key } = await openClass(server);
    const { workers } = server.parts;
    const run = workers.run.bind(workers);
    workers.run = (kind, ...job) =>
      kind === 'review' ? Promise.reject(new Shortage('A worker has died.')) : run(kind, ...job);
    await (await join('Ada')).play('dddd');
    const csv = () => server.client.api.resultsCsv(code, key);
    expect((await results())[0]).to.include({ givenAway: null, unreviewed: true });
    expect(await csv()).to.contain('could not be worked out just now');
    workers.run = run;
    expect((await results())[0])
      .to.include({ givenAway: 0 })
      .and.not.have.property('unreviewed');
    expect(await csv()).not.to.contain('could not');
  });

  it('solve a small maze while an open one is being solved, and stop once nobody watches that', async () => {
    const server = await serve({ levels: { open: openMaze() } });
    const { workers } = server.parts;
    const [run, outcomes] = [workers.run.bind(workers), []];
    workers.run = (...job) => {
      outcomes.push(run(...job));
      return outcomes.at(-1);
    };
    const slow = await startRaw(server, 'open');
    slow.send({ type: 'show-odds', show: true });
    expect(await slow.next('odds')).to.include({ reason: 'solving' });
    const spectator = await server.watch(await server.start('safe'));
    await spectator.waitFor('odds', ({ chance }) => chance === 1);
    slow.close();
    expect((await outcomes[0].catch((error) => error)).message).to.contain('its client had left');
  });

  it('turn away the costliest job when the queue is full', async () => {
    const lane = new Lane(1, 3, { nicerBy: 0, gameModules: [] });
    afterTest(() => lane.close());
    const input = { name: 'level', files: [{ name: 'maze.txt', content: SAFE_MAZE }], steps: 1000 };
    const add = (account) =>
      new Promise((finish) =>
        lane.add({ name: 'check', input, account, costMs: 1, isWanted: () => true, finish }),
      );
    const greedy = new Account();
    const results = await Promise.all([...range(4).map(() => add(greedy)), add(new Account())]);
    expect(results.map(({ error }) => error?.refusal.code ?? 'done').join()).to.equal(
      'done,done,done,busy,done',
    );
  });

  it('report on an upload just as `check` does, though they begin with a small budget', async () => {
    const { workers } = (await serve()).parts;
    const generated = range(6).map((seed) =>
      writeLevel(generateLevel({ ruleset: 'wombat', seed: `${seed}`, difficulty: 'hard' }).value),
    );
    const keysEverywhere = [
      'EK K K K#',
      'K K K K #',
      '#D#D#D#D#',
      '#K#K#K#D#',
      '#######D#',
      '#######X#',
    ];
    for (const files of [...generated, floor(keysEverywhere.join('\n')).files, floor('E#X').files])
      expect(
        (await checkUpload(workers, { account: new Account() }, 'level', files)).report,
      ).to.eql(checkLevel(readLevel('level', files)));
  });
});
