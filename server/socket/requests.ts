import { refuse } from '../../shared/engine/result.js';
import type { ClientMessage } from '../../shared/protocol/client-messages.js';
import type { Answer, Refused } from '../failures.js';
import { startAgain, startRequested } from '../games/starting.js';
import type { Connection } from './connection.js';
import { DONE, joinAsPlayer, joinAsSpectator } from './joining.js';
import { PlayerPlace } from './places.js';

export async function handleRequest(
  connection: Connection,
  request: ClientMessage,
): Promise<Answer<undefined>> {
  const { services, address, place } = connection;
  switch (request.type) {
    case 'start': {
      const ticket = await startRequested(services, address, request);
      return ticket.ok ? joinAsPlayer(connection, ticket.value) : ticket;
    }
    case 'watch':
      return joinAsSpectator(connection, request);
    case 'resume':
      return joinAsPlayer(connection, request);
    case 'move':
      // A player's moves take the batched road, and never get here.
      return notThePlayer(connection);
    case 'again': {
      if (!(place instanceof PlayerPlace)) return notThePlayer(connection);
      const ticket = await startAgain(services, address, place.game, place.token);
      return ticket.ok ? joinAsPlayer(connection, ticket.value) : ticket;
    }
    case 'ping':
      place?.flush();
      connection.outlet.send({ type: 'pong', id: request.id });
      return DONE;
  }
}

function notThePlayer({ place, dismissal }: Connection): Refused {
  if (place) return refuse('not-player', "Only the game's player can do that. You are watching.");
  return dismissal ?? refuse('not-joined', 'Start or resume a game first.');
}
