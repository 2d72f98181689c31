import { createServer } from 'node:net';
import boardgame from 'boardgame.io/dist/cjs/server.js';
import { boardAt } from '../game.js';

const game = {
  name: 'maze',
  setup: () => boardAt(0),
  disableUndo: true,
  moves: { step: { move: ({ G }) => boardAt(G.turn + 1), ignoreStaleStateID: true } },
};

// Its `run` takes only a port and would listen on every interface, so this hands it a loopback socket.
const loopback = createServer().listen({ host: '127.0.0.1', port: 0, backlog: 8192 }, async () => {
  const { app, db } = boardgame.Server({ games: [game], origins: [] });
  await db.connect();
  app.server.listen(loopback._handle, () =>
    console.log(`http://127.0.0.1:${loopback.address().port}`),
  );
});
