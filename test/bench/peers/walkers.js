// The peers of the poor link. Their boards change as Mazecast's do, since that decides the size of a patch.
import { Room, Server } from '@colyseus/core';
import { schema } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocketServer } from 'ws';
import { walk } from '../game.js';

const { boards } = walk();

function plainWs() {
  let turn = 0;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () =>
    console.log(`http://127.0.0.1:${server.address().port}`),
  );
  server.on('connection', (client) =>
    client.on('message', () => {
      const text = JSON.stringify(boards[++turn]);
      for (const each of server.clients) each.send(text);
    }),
  );
}

/** Synchronised state, as Colyseus recommends. A square is an item of its own, which gives the smallest patches. */
async function colyseusState() {
  const [texts, numbers] = [['string'], ['uint8']];
  const State = schema({
    turn: 'uint16',
    squares: numbers,
    info: texts,
    legal: texts,
    open: texts,
    places: numbers,
  });
  const listsOf = ({ rows, info, legal, open, player, monsters, goals }) => ({
    squares: [...Buffer.from(rows.join(''))],
    info,
    legal,
    open,
    places: [player, ...monsters, ...goals].flatMap(({ row, col }) => [row, col]),
  });
  class GameRoom extends Room {
    onCreate() {
      this.state = new State();
      this.show(0);
      this.onMessage('move', () => this.show(this.state.turn + 1));
    }

    show(turn) {
      this.state.turn = turn;
      for (const [name, items] of Object.entries(listsOf(boards[turn]))) {
        const list = this.state[name];
        while (list.length > items.length) list.pop();
        items.forEach((item, at) => (at < list.length ? (list[at] = item) : list.push(item)));
      }
    }
  }
  const transport = new WebSocketTransport({ pingInterval: 25_000 });
  const server = new Server({ transport, greet: false });
  server.define('game', GameRoom);
  await server.listen(0, '127.0.0.1');
  console.log(`http://127.0.0.1:${transport.server.address().port}`);
}

await { plainWs, colyseusState }[process.argv[2]]();
