// How to join, move and find the turn in each contender's protocol, without decoding whole boards.
import { KEY } from '../game.js';

const json = JSON.stringify;
const NO_BOARD = -1;
const OPEN_BRACKET = 0x5b;
/** Every other message of every contender is shorter than a board. */
const SHORTEST_BOARD = 400;

/** Gives the position after `text`, trying first where it was last time. */
function finder(text) {
  const marker = Buffer.from(text, 'latin1');
  let offset = 0;
  return (buffer, start, end) => {
    let matched = 0;
    while (matched < marker.length && buffer[start + offset + matched] === marker[matched])
      matched++;
    if (matched < marker.length) {
      const found = buffer.subarray(start, end).indexOf(marker);
      if (found < 0) return NO_BOARD;
      offset = found;
    }
    return start + offset + marker.length;
  };
}

const [afterJsonTurn, afterPackedTurn] = [finder('"turn":'), finder('\xa4turn')];

function jsonTurn(buffer, start, end) {
  let at = end - start < SHORTEST_BOARD ? NO_BOARD : afterJsonTurn(buffer, start, end);
  if (at === NO_BOARD) return NO_BOARD;
  let turn = 0;
  for (; buffer[at] >= 48 && buffer[at] <= 57; at++) turn = turn * 10 + buffer[at] - 48;
  return turn;
}

function packedTurn(buffer, start, end) {
  const at = end - start < SHORTEST_BOARD ? NO_BOARD : afterPackedTurn(buffer, start, end);
  if (at === NO_BOARD) return NO_BOARD;
  return buffer[at] < 128 ? buffer[at] : buffer.readUIntBE(at + 1, buffer[at] === 0xcc ? 1 : 2);
}

/** Engine.IO opens with "0" and pings with "2"; Socket.IO confirms a namespace with "40". */
function socketIo(namespace, join, move) {
  return {
    path: () => '/socket.io/?EIO=4&transport=websocket',
    listensAlways: true,
    turnIn: jsonTurn,
    other({ wire, game, isPlayer }, text) {
      if (text.startsWith('0')) wire.send(`40${namespace}`);
      if (text.startsWith('40')) wire.send(`42${namespace}${json(join(game.id, isPlayer))}`);
      if (text === '2') wire.send('3');
    },
    move: (game, seq) => `42${namespace}${json(move(game.id, seq))}`,
  };
}

const ws = {
  path: () => '/ws',
  turnIn: jsonTurn,
  opened: ({ wire, game }) => wire.send(json({ type: 'watch', game: game.id })),
  move: (game, seq) => json({ type: 'move', key: KEY, seq }),
};

const mazecast = {
  ...ws,
  opened: (client) =>
    client.isPlayer
      ? client.wire.send(json({ type: 'start', level: 'classic', seed: client.game.seed }))
      : ws.opened(client),
  other({ game }, text) {
    if (text.startsWith('{"type":"error"')) throw new Error(text);
    if (text.startsWith('{"type":"joined"')) game.id = JSON.parse(text).game;
  },
};

/** Asks for what the page does. Changes are not applied: a gap would bring a whole board, whose turn is checked. */
const page = {
  ...mazecast,
  path: () => '/ws?changes&keep-up',
  turnIn(buffer, start, end, client) {
    // A game's code has no small letters, and every other subject has.
    const isBoard = buffer[start] === OPEN_BRACKET && buffer[start + 2] < 97;
    return isBoard ? client.turn + 1 : jsonTurn(buffer, start, end);
  },
};

export const DIALECTS = {
  ws,
  mazecast,
  page,
  socketIo: socketIo(
    '',
    (id) => ['join', id],
    () => ['move', KEY],
  ),
  boardgame: socketIo(
    '/maze,',
    (id, isPlayer) => ['sync', id, isPlayer ? '0' : null, null, 1],
    (id, seq) => [
      'update',
      { type: 'MAKE_MOVE', payload: { type: 'step', args: [KEY], playerID: '0' } },
      seq - 1,
      id,
      '0',
    ],
  ),
  colyseus: {
    async path(url, game) {
      const request = {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: json({ game: game.id }),
      };
      const { room, sessionId } = await (
        await fetch(`${url}/matchmake/joinOrCreate/game`, request)
      ).json();
      return `/${room.processId}/${room.roomId}?sessionId=${sessionId}`;
    },
    turnIn: packedTurn,
    // Code 10 says that the room is joined, and is acknowledged in kind; 13 is a message.
    other: ({ wire }, text) => text.charCodeAt(0) === 10 && wire.send(Buffer.from([10])),
    move: () => Buffer.from('\x0d\xa4move', 'latin1'),
  },
};
