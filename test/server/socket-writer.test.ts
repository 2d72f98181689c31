import { once } from 'node:events';
import { expect } from 'chai';
import { frameOf } from '../../server/transport/delivery/frames.js';
import { playerConnection, range, serve, startRaw } from '../support/server.js';

const saying = (message) => ({ type: 'left', message });

/** A player's socket, and the server's end of it. */
async function bothEnds() {
  const server = await serve();
  const player = await startRaw(server, 'safe');
  await player.drain();
  const { wire: writer } = await playerConnection(server, player.game);
  return { player, writer, webSocket: writer.webSocket };
}

describe('ready-made frames', () => {
  it('are read by ws at every length around the header sizes, between frames that ws writes itself', async () => {
    const { player, writer, webSocket } = await bothEnds();
    const messages = [...range(30, 80), ...range(30, 65_490)].map((length) =>
      saying(`é${'x'.repeat(length)}`),
    );
    for (const message of messages) {
      writer.send(message);
      webSocket.ping();
    }
    expect(await player.drain()).to.eql(messages);
  });

  it('keep their order in every mix of writing now and writing later', async () => {
    const { player, writer } = await bothEnds();
    const messages = ['a', 'b', 'c', 'd'].map(saying);
    for (const mix of range(2 ** messages.length)) {
      messages.forEach((message, index) => {
        if (mix & (1 << index) && writer.canWriteDirectly) writer.writeDirectly(frameOf(message));
        else writer.send(message);
      });
      expect(await player.drain(), `mix ${mix}`).to.eql(messages);
    }
  });

  it('leave before the close frame, and never after it', async () => {
    const { player, writer, webSocket } = await bothEnds();
    const chunks = [];
    player.socket._socket.on('data', (chunk) => chunks.push(chunk));
    writer.send(saying('before'));
    webSocket.close(1000);
    writer.send(saying('after'));
    writer.sendNews([saying('after')]);
    expect(writer.canWriteDirectly).to.equal(false);
    await once(player.socket, 'close');
    const closeFrame = Buffer.of(0x88, 2, 0x03, 0xe8);
    expect(Buffer.concat(chunks)).to.eql(Buffer.concat([frameOf(saying('before')), closeFrame]));
  });
});
