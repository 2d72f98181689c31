import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { boardAt } from '../game.js';

const http = createServer();
const io = new Server(http, { transports: ['websocket'] });
const turns = new Map();

io.on('connection', (socket) => {
  // Its performance guide advises dropping the first request.
  socket.conn.request = null;
  socket.on('join', (game) => {
    socket.data.game = game;
    socket.join(game);
    socket.emit('board', boardAt(turns.get(game) ?? 0));
  });
  socket.on('move', () => {
    const { game } = socket.data;
    turns.set(game, (turns.get(game) ?? 0) + 1);
    io.to(game).emit('board', boardAt(turns.get(game)));
  });
});

http.listen({ host: '127.0.0.1', port: 0, backlog: 8192 }, () =>
  console.log(`http://127.0.0.1:${http.address().port}`),
);
