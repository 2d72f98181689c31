import { refuse } from '@mazecast/shared/basics/result';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import { againInClass, startInClass } from '../../classes/enrolling.js';
import type { Answer, Refused } from '../../basics/failures.js';
import { startAgain, startRequested } from '../../games/starting.js';
import type { Ticket } from '../../games/starting.js';
import type { Connection } from './connection.js';
import { DONE, joinAsInstructor, joinAsPlayer, joinAsSpectator } from './joining.js';
import { PlayerPlace, SpectatorPlace } from './places.js';

export async function handleRequest(
  connection: Connection,
  request: ClientMessage,
): Promise<Answer<undefined>> {
  const { services, address, place, studentToken } = connection;
  const sitDown = (ticket: Answer<Ticket>) =>
    ticket.ok ? joinAsPlayer(connection, ticket.value) : ticket;
  switch (request.type) {
    case 'start':
      return sitDown(
        await (request.class === undefined
          ? startRequested(services, address, request)
          : startInClass(services, address, request, studentToken)),
      );
    case 'watch':
      return joinAsSpectator(connection, request);
    case 'resume':
      return joinAsPlayer(connection, request);
    case 'monitor':
      return joinAsInstructor(connection, request);
    case 'move':
      // A player's moves take the batched road, and never get here.
      return misplaced(connection, NOT_PLAYER);
    case 'again': {
      if (!(place instanceof PlayerPlace)) return misplaced(connection, NOT_PLAYER);
      if (place.game.isPlaying) return refuse('still-playing', 'Finish or quit this game first.');
      const start = place.game.table.created.class ? againInClass : startAgain;
      return sitDown(await start(services, address, place.game, place.token));
    }
    case 'allow-audience':
      if (!(place instanceof PlayerPlace)) return misplaced(connection, NOT_PLAYER);
      return (await place.allowAudience(request.open)) ?? DONE;
    case 'show-odds':
      if (!(place instanceof PlayerPlace)) return misplaced(connection, NOT_PLAYER);
      return place.showOdds(request.show) ?? DONE;
    case 'vote':
      if (!(place instanceof SpectatorPlace)) return misplaced(connection, NOT_SPECTATOR);
      return place.game.audience.vote(place, request) ?? DONE;
    case 'react':
      if (!(place instanceof SpectatorPlace)) return misplaced(connection, NOT_SPECTATOR);
      return place.game.audience.react(place, request.reaction) ?? DONE;
    case 'ping':
      place?.flush();
      connection.outlet.send({ type: 'pong', id: request.id });
      return DONE;
  }
}

const NOT_PLAYER = refuse('not-player', "Only the game's player can do that. You are watching.");
const NOT_SPECTATOR = refuse('not-spectator', "Only a game's spectators can do that.");

function misplaced({ place, dismissal }: Connection, wrongRole: Refused): Refused {
  return place ? wrongRole : (dismissal ?? refuse('not-joined', 'Join a game first.'));
}
