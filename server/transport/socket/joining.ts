import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { asInstructor } from '../../classes/access.js';
import { REMOVED } from '../../classes/permissions.js';
import type { Answer } from '../../basics/failures.js';
import { withGame, withVisibleGame } from '../../games/access.js';
import { REPLACED } from '../../games/live-game.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Ticket } from '../../games/starting.js';
import { GUIDES } from '../../levels/catalog.js';
import { matchesHash } from '../../basics/secrets.js';
import { InstructorPlace, SpectatorAttendance, StudentAttendance } from './class-places.js';
import type { Connection } from './connection.js';
import { PlayerPlace, SpectatorPlace } from './places.js';

export const DONE = accept(undefined);

export function joinAsSpectator(
  connection: Connection,
  request: Request<'watch'>,
): Promise<Answer<undefined>> {
  const key = request.key ?? connection.studentToken;
  return withVisibleGame(
    connection.services,
    { address: connection.address, key },
    request.game,
    (game, room) => {
      connection.enter({ ...welcome(connection, game), role: 'spectator' }, () =>
        new SpectatorPlace(connection, game).attending(
          room && new SpectatorAttendance(connection, room, game, key),
        ),
      );
      return DONE;
    },
  );
}

export function joinAsPlayer(
  connection: Connection,
  { game: id, token, seat: held, student }: Ticket,
): Promise<Answer<undefined>> {
  const { services, address } = connection;
  return withGame(services, connection, id, async (game, room) => {
    const membership = game.table.created.class;
    if (!matchesHash(token, game.table.tokenHash)) {
      return services.guard.wrongGuess(
        address,
        refuse('bad-token', 'That is not the token of this game.'),
      );
    }
    if (room?.roster.students.get(membership?.student ?? '')?.isRemoved) return REMOVED;
    services.guard.noteCode(address, id);
    const seat =
      held !== undefined && held <= game.table.seat ? held : await takeSeat(connection, game);
    if (seat < game.table.seat) return REPLACED;
    if (!connection.outlet.isOpen) return DONE;
    // The player's own last socket may still look open.
    if (game.player?.outlet !== connection.outlet) game.player?.dismiss(REPLACED);
    connection.studentToken = student ?? connection.studentToken;
    const inClass = membership && { class: membership.code, round: membership.round, student };
    connection.enter(
      { ...welcome(connection, game), role: 'player', token, seat, ...inClass },
      () =>
        new PlayerPlace(connection, game, token, seat).attending(
          room && new StudentAttendance(connection, room, game),
        ),
    );
    return DONE;
  });
}

export function joinAsInstructor(
  connection: Connection,
  { class: code, key }: Request<'monitor'>,
): Promise<Answer<undefined>> {
  return asInstructor(
    connection.services,
    { address: connection.address, key },
    code,
    async (room) => {
      // The wall is filled first, so that every board follows `joined` at once.
      const stopWatching = room.wall.watch();
      try {
        await room.wall.update();
        const link = `${connection.shareUrl}/join/${code}`;
        const joined = {
          type: 'joined',
          role: 'instructor',
          class: code,
          name: room.roster.name,
          link,
          guides: GUIDES,
        } as const;
        connection.enter(joined, () => new InstructorPlace(connection, room));
        return DONE;
      } finally {
        stopWatching();
      }
    },
  );
}

function takeSeat(connection: Connection, game: LiveGame): Promise<number> {
  const { place } = connection;
  if (place instanceof PlayerPlace && place.game === game) return Promise.resolve(place.seat);
  return game.journal.commit((draft) => {
    draft.add({ type: 'seat', seat: draft.state.seat + 1 });
    return draft.state.seat;
  });
}

function welcome(connection: Connection, game: LiveGame) {
  const { game: played, seq } = game.table;
  return {
    type: 'joined',
    ...game.facts(connection.shareUrl),
    seq,
    guide: played.ruleset.guide,
  } as const;
}
