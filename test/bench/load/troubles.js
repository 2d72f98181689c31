// The bad neighbour's process. Each trouble gets ready, and gives the step that it then repeats until it is stopped.
import { once } from 'node:events';
import { get } from 'node:http';
import { connect as connectTcp } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { connect } from '../../../dist/client/sdk/index.js';
import { CROWDED_FLOOR, megabyteFiles, openMaze, vaults } from '../../support/costly-levels.js';

const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const floor = (content) => ({ files: [{ name: 'floor_1', content }] });

/** Reads all that it is sent and parses none of it, so that the machine's time goes to the server. */
async function socketTo(url, first) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, { skipUTF8Validation: true });
  await once(socket, 'open');
  const say = (message) => socket.send(JSON.stringify(message));
  if (first) say(first);
  const [joined] = first ? await once(socket, 'message') : ['{}'];
  return Object.assign(socket, { say, joined: JSON.parse(joined) });
}

const repeat = (sockets, message, gapMs) => async () => {
  for (const socket of sockets) socket.say(message);
  await sleep(gapMs);
};

const download = (url) =>
  new Promise((resolve, reject) =>
    get(url, { agent: false, headers: { 'accept-encoding': 'gzip' } }, (response) =>
      response.resume().on('end', resolve),
    ).on('error', reject),
  );

/** The server may refuse a bad neighbour, or keep it waiting, and may do nothing else to it. */
function unlessHeldBack(error) {
  if (!['too-fast', 'busy', 'timeout'].includes(error.code)) throw error;
}

const TROUBLES = {
  async keys({ url, api }) {
    const { id: level } = await api.upload(floor(CROWDED_FLOOR));
    const players = await times(8, () => socketTo(url, { type: 'start', level }));
    return repeat(players, { type: 'move', key: 'u' }, 33);
  },

  async crowd({ url, api, size }) {
    const { id: level } = await api.upload(floor(CROWDED_FLOOR));
    const player = await socketTo(url, { type: 'start', level });
    await times(size(100), () => socketTo(url, { type: 'watch', game: player.joined.game }));
    return repeat([player], { type: 'move', key: 'u' }, 33);
  },

  async downloads({ url, api, size }) {
    const { id } = await api.upload({ files: megabyteFiles().slice(-size(26)).map(renumber) });
    return () => times(size(200), () => download(`${url}/api/levels/${id}`));
  },

  uploads({ api, size }) {
    let twist = 0;
    return () =>
      Promise.all([
        times(size(420), () =>
          api.upload(floor(vaults(++twist)), { timeoutMs: size(10_000) }).catch(unlessHeldBack),
        ),
        sleep(size(10_000)),
      ]);
  },

  async solver({ url, api }) {
    await times(8, async (twist) => {
      const { id: level } = await api.upload({
        files: [{ name: 'maze.txt', content: openMaze(twist) }],
      });
      (await socketTo(url, { type: 'start', level })).say({ type: 'show-odds', show: true });
    });
    return () => sleep(100);
  },

  async controls({ url, api, size }) {
    const { code, key } = await api.createClass('Trouble');
    await times(size(300), (number) =>
      socketTo(url, { type: 'start', class: code, name: `${number}` }),
    );
    const round = { action: 'start-round', level: 'random-dragon' };
    return () => times(10, () => api.control(code, key, round).catch(unlessHeldBack));
  },

  async starts({ url }) {
    return repeat(
      await times(4, () => socketTo(url)),
      { type: 'start', level: 'random-dragon' },
      10,
    );
  },

  async guesses({ url }) {
    return repeat([await socketTo(url)], { type: 'start', class: 'XXXXXXX', name: 'Eve' }, 20);
  },

  /** Thousands of empty WebSocket pings in one write, and hundreds of pipelined requests in another. */
  async floods({ url }) {
    const socket = await socketTo(url);
    const pings = Buffer.alloc(60_000, Buffer.of(0x89, 0x80, 0, 0, 0, 0));
    const line = connectTcp(new URL(url).port, '127.0.0.1').resume();
    line.on('error', () => undefined);
    return async () => {
      if (socket._socket.writableLength === 0) socket._socket.write(pings);
      line.write('GET /api/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(100));
      await sleep(200);
    };
  },
};

const renumber = ({ content }, index) => ({ name: `floor_${index + 1}`, content });

let steps = [];
const COMMANDS = {
  names: () => Object.keys(TROUBLES),
  async prepare({ url, names, divisor }) {
    const { api } = connect(url, { timeoutMs: 60_000 });
    const size = (full) => Math.ceil(full / divisor);
    steps = [];
    for (const name of names) steps.push(await TROUBLES[name]({ url, api, size }));
  },
  begin() {
    for (const step of steps)
      void (async () => {
        for (;;) await step();
      })();
  },
};

process.on('disconnect', () => process.exit());
process.on('message', async ({ command, ...options }) =>
  process.send({ value: await COMMANDS[command](options) }),
);
