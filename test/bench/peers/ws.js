// Three contenders on `ws`, which differ only in how they send a board to a room.
import { WebSocket, WebSocketServer } from 'ws';
import { frameOf } from '../../../dist/server/transport/delivery/frames.js';
import { boardAt } from '../game.js';

const BROADCASTS = {
  // As in the "server broadcast" example of the ws README, with the board encoded once.
  plain(clients, turn) {
    const data = Buffer.from(JSON.stringify(boardAt(turn)));
    for (const client of clients)
      if (client.readyState === WebSocket.OPEN) client.send(data, { binary: false });
  },
  corked(clients, turn) {
    for (const { raw } of clients) {
      if (raw.writableCorked > 0) continue;
      raw.cork();
      process.nextTick(uncork, raw);
    }
    BROADCASTS.plain(clients, turn);
  },
  floor(clients, turn) {
    const frame = frameOf(boardAt(turn));
    for (const { raw } of clients) raw.write(frame);
  },
};

function uncork(socket) {
  socket.uncork();
}

const broadcast = BROADCASTS[process.argv[2]];
const rooms = new Map();
const server = new WebSocketServer({ host: '127.0.0.1', port: 0, backlog: 8192 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);

server.on('connection', (client, request) => {
  let room;
  client.raw = request.socket;
  client.on('error', () => client.terminate()).on('close', () => room?.clients.delete(client));
  client.on('message', (data) => {
    const { type, game } = JSON.parse(data);
    if (type === 'move') return broadcast(room.clients, ++room.turn);
    if (!rooms.has(game)) rooms.set(game, { turn: 0, clients: new Set() });
    room = rooms.get(game);
    room.clients.add(client);
    client.send(JSON.stringify(boardAt(room.turn)));
  });
});
