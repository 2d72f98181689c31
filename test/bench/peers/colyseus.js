import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { boardAt } from '../game.js';

// Boards go out as messages. Synchronised state would merge turns and send differences, not each board.
class GameRoom extends Room {
  turn = 0;

  onCreate() {
    this.setSeatReservationTime(300);
    this.onMessage('move', () => this.broadcast('board', boardAt(++this.turn)));
  }

  onJoin(client) {
    client.send('board', boardAt(this.turn));
  }
}

// It pings as seldom as Mazecast does; its own default of 3 seconds would cost it more.
const transport = new WebSocketTransport({ pingInterval: 25_000 });
const server = new Server({ transport, greet: false });
server.define('game', GameRoom).filterBy(['game']);
await server.listen(0, '127.0.0.1', 8192);
console.log(`http://127.0.0.1:${transport.server.address().port}`);
