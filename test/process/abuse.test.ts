import { expect } from 'chai';
import fc from 'fast-check';
import { viewGame } from '../../shared/engine/game.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { clientMessage } from '../../shared/protocol/client-messages.js';
import { ERROR_CODES } from '../../shared/protocol/errors.js';
import { played, shipped } from '../support/levels.js';
import { serveProcess } from '../support/programs.js';
import { metric, move, range, startRaw } from '../support/server.js';
import { sampleAndSweep } from '../support/sweeps.js';

const FIELDS = [
  ...new Set(clientMessage(SHIPPED_GAMES).options.flatMap(({ shape }) => Object.keys(shape))),
].filter((field) => field !== 'type');
const TYPES = clientMessage(SHIPPED_GAMES).options.map(({ shape }) => shape.type.value);

describe('a server under abuse', () => {
  for (const [count, tag] of sampleAndSweep(1000, 10_000))
    it(`survives ${count} seeded malformed messages and frames, with a neighbouring game unharmed${tag}`, async () => {
      const server = await serveProcess(['--no-rate-limit']);
      const neighbour = await server.client.start({ level: 'dungeon', seed: 'calm' });
      const value = fc.oneof(
        fc.jsonValue({ maxDepth: 2 }),
        fc.string({ unit: 'binary' }),
        fc.constantFrom(neighbour.id, 'classic', '__proto__', 'w', 1e308, -1, 2 ** 53),
      );
      const shaped = fc
        .tuple(
          fc.constantFrom(...TYPES),
          fc.dictionary(fc.constantFrom(...FIELDS, '__proto__'), value, { maxKeys: 4 }),
        )
        .map(([type, fields]) => JSON.stringify({ ...fields, type }));
      const cutShort = fc.tuple(shaped, fc.nat(40)).map(([text, length]) => text.slice(0, length));
      const message = fc.oneof(
        { arbitrary: shaped, weight: 5 },
        cutShort,
        fc.json(),
        fc.uint8Array().map(Buffer.from),
        fc.constant('['.repeat(8000)),
      );
      const messages = fc.sample(message, { seed: 1, numRuns: (9 * count) / 10 });
      const frames = fc.sample(fc.uint8Array({ minLength: 2, maxLength: 60 }), {
        seed: 2,
        numRuns: count / 10,
      });

      const codes = new Set();
      for (const [index, bytes] of frames.entries()) {
        const socket = index % 2 ? await server.socket() : await startRaw(server, 'classic');
        socket.send(...messages.slice(index * 9, index * 9 + 9));
        for (const { type, code } of await socket.drain()) if (type === 'error') codes.add(code);
        socket.socket._socket.end(bytes);
        await socket.closed;
        if (index % 10 === 0) await neighbour.move('u');
      }
      expect([...codes])
        .to.include.members(['bad-json', 'bad-message'])
        .and.not.include('internal');
      expect(ERROR_CODES).to.include.members([...codes]);
      expect(neighbour.board).to.deep.include(
        viewGame(played(await shipped('dungeon'), { seed: 'calm' }, 'u'.repeat(count / 100))),
      );
      expect(server.stderr).not.to.contain('"level":50');
    });

  it('holds no more memory after 10,000 games have come and gone @long', async () => {
    const report =
      'data:text/javascript,process.on("SIGUSR2",()=>{gc();console.log("heap",process.memoryUsage().heapUsed)})';
    const server = await serveProcess(['--no-rate-limit'], {
      env: { NODE_OPTIONS: `--expose-gc --import=${encodeURI(report)}` },
    });
    const heapAfter = async (games) => {
      for (let batch = 0; batch < games / 100; batch++) {
        const sockets = await Promise.all(range(10).map(() => server.socket()));
        for (const socket of sockets)
          socket.send(
            ...range(10).flatMap((game) => [
              { type: 'start', level: 'classic' },
              move('d'),
              move(game % 2 ? 'q' : 'f'),
            ]),
          );
        await Promise.all(sockets.map((socket) => socket.drain().then(() => socket.close())));
      }
      server.stdout = '';
      server.child.kill('SIGUSR2');
      return Number((await server.says(/heap (\d+)\n/))[1]);
    };
    const warm = await heapAfter(6000);
    const growth = (await heapAfter(10_000)) - warm;
    expect(await metric(server, 'mazecast_games_started_total{ruleset="dragon"}')).to.equal(16_000);
    expect(growth / 10_000, 'bytes kept for each game').to.be.below(150);
  });
});
