import { expect } from 'chai';
import { startTestServer } from '../../cli/testing/index.js';
import { afterTest } from '../support/cleanup.js';
import { SAFE_MAZE } from '../support/levels.js';
import { finish, launch } from '../support/programs.js';
import { range, rejection } from '../support/server.js';

async function start(options) {
  const server = await startTestServer({
    levels: { safe: SAFE_MAZE },
    timeoutMs: 20_000,
    ...options,
  });
  afterTest(() => server.close());
  return server;
}

/** Below the range from which the system hands out ports, so no other test can be given it meanwhile. */
async function startOnChosenPort() {
  for (let port = 20_000 + (process.pid % 10_000); ; port++) {
    try {
      return { port, server: await start({ port }) };
    } catch (error) {
      if (!error.message.includes('in use')) throw error;
    }
  }
}

describe("the kit's server", () => {
  it('listens on a chosen port, and says what is wrong with one', async () => {
    const { port, server } = await startOnChosenPort();
    expect(server.url).to.equal(`http://127.0.0.1:${port}`);
    expect((await rejection(start({ port }))).message)
      .to.contain(`Port ${port} is in use`)
      .and.not.contain('--port');
    for (const options of [{ port: 70_000 }, { port: '80' }, { timeoutMs: NaN }])
      expect((await rejection(start(options))).message).to.contain(
        `"${Object.keys(options)}" is a`,
      );
  });

  it('restarts with its games, classes and uploads, and no spectator misses a move', async () => {
    const { server } = await startOnChosenPort();
    const { api } = server.client;
    const { code } = await api.createClass('Kept');
    const level = await api.upload({
      name: 'mine',
      files: [{ name: 'a.txt', content: SAFE_MAZE }],
    });
    const player = await server.start('safe');
    const spectator = await server.watch(player);
    const overLine = await (await server.line()).connect().watch(player.id);
    const socket = await server.socket();
    for (const turn of [1, 3]) {
      await server.restart();
      expect([player.state, spectator.state]).to.eql(['connected', 'connected']);
      await player.play('dd');
      expect(await spectator.boardAt(turn)).to.eql(await player.boardAt(turn));
    }
    expect(await socket.closed).to.equal(1012);
    expect(await overLine.untilOver()).to.include({ status: 'won' });
    expect(await api.classFacts(code)).to.include({ name: 'Kept' });
    expect((await server.start(level.id)).board.turn).to.equal(0);
  });

  it('is gone after a close that overtakes a restart', async () => {
    const { server } = await startOnChosenPort();
    await server.start('safe');
    const restarting = server.restart();
    await Promise.resolve();
    await Promise.all([server.close(), restarting]);
    expect(await rejection(server.client.api.levels())).to.include({ code: 'unreachable' });
    expect((await rejection(server.restart())).message).to.contain('has been closed');
  });

  it('gives its time limit to clients, lines and raw sockets', async () => {
    const server = await start({ timeoutMs: 30 });
    const patient = { timeoutMs: 20_000 };
    const player = await server.client.start('safe', patient);
    const spectator = await (await server.line()).connect().watch(player.id, patient);
    const waits = [player.boardAt(2), spectator.untilOver(), (await server.socket()).next()];
    expect((await Promise.all(waits.map(rejection))).map(({ message }) => message)).to.eql([
      'Waited 30 ms for turn 2. The game is at turn 0 (playing).',
      'Waited 30 ms for the end of the game. The game is at turn 0 (playing).',
      '30 ms passed before any joined or board or error. Unread: []',
    ]);
  });
});

describe('a slow wait', () => {
  const script = (body) => [
    '--input-type=module',
    '-e',
    `import { startTestServer } from 'mazecast/testing';
    const server = await startTestServer();
    const player = await server.start('classic');
    ${body}
    await server.close();`,
  ];

  it("is reported before mocha's limit, and still succeeds later", async () => {
    // Timers fire in their order, so the report comes first however slow the machine is.
    const body = `
      const socket = await server.socket();
      const waits = [player.untilTurn(1), player.untilOver({ timeoutMs: 20000 })];
      socket.waitForNext('odds').catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 1900));
      console.error('Time is up.');
      await player.play('dq');
      console.log((await Promise.all(waits)).map(({ turn }) => turn));`;
    const { status, stdout, stderr } = await finish(launch(process.execPath, script(body)));
    expect(stderr)
      .to.match(
        /Still waiting after \d+ ms for turn 1\. The game is at turn 0 \(playing\)\.[^]*Time is up/,
      )
      .and.match(/for any new odds[^]*Time is up/)
      .and.not.contain('the end of the game');
    expect([status, stdout]).to.eql([0, '[ 1, 2 ]\n']);
  });

  it('is reported when the clean-up cuts it short', async () => {
    const body = `
      player.boardAt(5).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 300));`;
    const { stderr } = await finish(launch(process.execPath, script(body)));
    expect(stderr.match(/Still waiting .* for turn 5/g)).to.have.length(1);
  });
});

describe('a line with a delay', () => {
  const HOUR_MS = 3600_000;

  it('takes that long in each direction', async () => {
    const line = await (await start()).line({ delayMs: 40 });
    const player = await line.connect().start('safe');
    const before = performance.now();
    await player.move('d');
    expect(performance.now() - before).to.be.at.least(80);
  });

  it('delays one direction alone, and a cut loses what is in transit', async () => {
    const server = await start();
    const line = await server.line();
    const player = await line.connect().start('safe');
    const spectator = await server.watch(player);
    line.delay(HOUR_MS, 'to-client');
    const answer = player.move('d');
    await spectator.boardAt(1);
    expect(player.board.turn).to.equal(0);
    line.delay(0);
    line.cut();
    expect(await answer).to.include({ turn: 1 });
  });

  it('keeps the order when the delay shrinks', async () => {
    const server = await start();
    const line = await server.line();
    const player = await server.start('safe');
    const spectator = await line.connect().watch(player.id);
    const turns = [];
    spectator.on('board', ({ turn }) => turns.push(turn));
    for (const ms of [200, 150, 100, 50, 0]) {
      line.delay(ms);
      await player.move('f');
    }
    await spectator.boardAt(5);
    expect(turns).to.eql(range(5, 1));
  });

  it('refuses a delay or a direction that it would otherwise ignore', async () => {
    const server = await start();
    const line = await server.line();
    for (const ms of [-1, NaN, '5', Infinity])
      expect(() => line.delay(ms)).to.throw('milliseconds');
    expect(() => line.delay(5, 'toClient')).to.throw('to-client, to-server');
    expect(() => line.stall('up')).to.throw("not 'up'");
    expect((await rejection(server.line({ delayMs: -5 }))).message).to.contain('not -5');
  });
});

describe('a throttled line', () => {
  it('holds back what it cannot carry, one way or both, and lets it go when lifted', async () => {
    const server = await start();
    const line = await server.line();
    const player = await line.connect().start('classic');
    const spectator = await server.watch(player.id);
    line.throttle(1, 'to-client');
    const answer = player.move('d');
    await spectator.boardAt(1);
    expect(player.board.turn).to.equal(0);
    line.throttle(20_000);
    expect(await answer).to.include({ turn: 1 });
    line.throttle(1);
    const next = player.move('d');
    line.throttle(Infinity);
    expect(await next).to.include({ turn: 2 });
  });

  it('shares its rate among its connections', async () => {
    const server = await start();
    const line = await server.line();
    const urls = [1, 2].map((copy) => `${line.url}/api/openapi.json?${copy}`);
    line.throttle(200_000);
    const startedAt = performance.now();
    const headers = { 'accept-encoding': 'identity' };
    const texts = await Promise.all(
      urls.map(async (url) => (await fetch(url, { headers })).text()),
    );
    // Only a lower bound, which no slow machine can break.
    expect(performance.now() - startedAt).to.be.above((0.9 * texts.join('').length) / 200);
    expect(JSON.parse(texts[1])).to.include.keys('paths');
  });

  it('refuses a rate that it would otherwise ignore', async () => {
    const line = await (await start()).line();
    for (const rate of [0, -1, NaN, '6000', undefined])
      expect(() => line.throttle(rate)).to.throw('bytes a second');
  });
});

describe('a test server over HTTP', () => {
  it('gives its clients and lines that transport, and restarts under them', async () => {
    const server = await start({ transport: 'http' });
    const player = await server.start('classic');
    const line = await server.line();
    const spectator = await line.connect().watch(player.id);
    expect([player, spectator].map(({ link }) => link.carrier.constructor.name)).to.eql([
      'Polling',
      'Polling',
    ]);
    await server.restart();
    expect(await player.move('d')).to.eql(await spectator.untilTurn(1));
    expect((await rejection(start({ transport: 'carrier pigeon' }))).message).to.contain(
      'websocket, http, auto',
    );
  });
});
