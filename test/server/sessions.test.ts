// A second transport, which keeps its messages in a list. Sessions must need nothing of a socket.
import { EventEmitter, once } from 'node:events';
import { expect } from 'chai';
import { Account } from '../../server/basics/account.js';
import { metric, move, serve, startRaw, watchRaw } from '../support/server.js';

class ListWire extends EventEmitter {
  shareUrl = 'http://example.org';
  isOpen = true;
  isBehind = false;
  isReading = true;
  unread = [];

  send(message) {
    this.unread.push(message);
    this.emit('message');
  }

  subscribe(topic) {
    const publisher = topic.add({ size: 1, publish: (message) => this.send(message) });
    for (const message of topic.snapshot()) this.send(message);
    const end = () => topic.publishers.splice(topic.publishers.indexOf(publisher), 1);
    return { isCatchingUp: false, flush() {}, end };
  }

  whenDrained(action) {
    this.once('drain', action);
    this.emit('waiting');
  }

  takeSentBytes = () => 0;
  setReading = (isWanted) => (this.isReading = isWanted);
  keepAlive() {}

  async next(type) {
    for (;;) {
      while (this.unread.length === 0) await once(this, 'message');
      const message = this.unread.shift();
      if (message.type === type) return message;
    }
  }
}

function connectTo({ parts: { sessions } }) {
  const wire = new ListWire();
  const session = sessions.open(wire, new Account());
  const ask = (request) => session.receive(JSON.stringify(request));
  return { wire, ask, close: () => sessions.close(session) };
}

describe('a session on another transport', () => {
  it('plays before a socket, and is taken over by one', async () => {
    const server = await serve();
    const { wire, ask } = connectTo(server);
    ask({ type: 'start', level: 'safe' });
    const { game, token, link } = await wire.next('joined');
    expect(link).to.equal(`http://example.org/watch/${game}`);
    const spectator = await watchRaw(server, game);
    ask(move('d', 1));
    ask(move('d', 1));
    expect(await spectator.next('board')).to.include({ turn: 1 });
    expect(await wire.next('error')).to.include({ code: 'already-applied', seq: 1 });
    await server.client.resume(game, token);
    expect(await wire.next('left')).to.include({ code: 'replaced' });
  });

  it('watches beside a socket, and counts as a spectator until it closes', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    const socket = await watchRaw(server, player.game);
    const { wire, ask, close } = connectTo(server);
    ask({ type: 'watch', game: player.game });
    expect(await wire.next('board')).to.include({ turn: 0 });
    player.send(move('d'));
    expect((await wire.next('board')).rows).to.eql((await socket.next('board')).rows);

    const counts = async () => [
      (await server.client.api.game(player.game)).spectators,
      await metric(server, 'mazecast_connections'),
    ];
    expect(await counts()).to.eql([2, 3]);
    close();
    expect(await counts()).to.eql([1, 2]);
  });

  it('answers nothing while its wire is behind, and stops the reading when its inbox is full', async () => {
    const { wire, ask } = connectTo(await serve());
    wire.isBehind = true;
    for (let id = 1; id <= 600; id++) ask({ type: 'ping', id });
    await once(wire, 'waiting');
    expect([wire.unread, wire.isReading]).to.eql([[], false]);
    wire.isBehind = false;
    wire.emit('drain');
    for (let id = 1; id <= 600; id++) expect(await wire.next('pong')).to.include({ id });
  });
});
