// Bun's built-in publish, which fans a message out in native code. It runs under the `bun` package.
/* global Bun */
import { boardAt } from '../game.js';

const turns = new Map();
const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  fetch: (request) => void server.upgrade(request, { data: {} }),
  websocket: {
    message(client, text) {
      const { type, game = client.data.game } = JSON.parse(text);
      turns.set(game, (turns.get(game) ?? 0) + Number(type === 'move'));
      const board = JSON.stringify(boardAt(turns.get(game)));
      if (type === 'move') return void server.publish(game, board);
      client.data.game = game;
      client.subscribe(game);
      client.send(board);
    },
  },
});
console.log(`http://127.0.0.1:${server.port}`);
