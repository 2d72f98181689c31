import { accept, refuse } from '../../shared/engine/result.js';
import type { Request } from '../../shared/protocol/client-messages.js';
import type { Answer } from '../failures.js';
import { withVisibleGame } from '../games/access.js';
import { REPLACED } from '../games/live-game.js';
import type { LiveGame } from '../games/live-game.js';
import type { Ticket } from '../games/starting.js';
import { NO_GAME } from '../games/table.js';
import { matchesHash } from '../secrets.js';
import type { Connection } from './connection.js';
import { PlayerPlace, SpectatorPlace } from './places.js';

export const DONE = accept(undefined);

export function joinAsSpectator(
  connection: Connection,
  request: Request<'watch'>,
): Promise<Answer<undefined>> {
  return withVisibleGame(connection.services, connection, request.game, (game) => {
    connection.enter(
      { ...welcome(connection, game), role: 'spectator' },
      () => new SpectatorPlace(connection, game),
    );
    return DONE;
  });
}

export function joinAsPlayer(
  connection: Connection,
  { game: id, token, seat: held }: Ticket,
): Promise<Answer<undefined>> {
  const { games, guard } = connection.services;
  return games.use(id, async (game) => {
    if (!game) return guard.wrongGuess(connection.address, NO_GAME);
    if (!matchesHash(token, game.table.created.tokenHash)) {
      return guard.wrongGuess(
        connection.address,
        refuse('bad-token', 'That is not the token of this game.'),
      );
    }
    guard.noteCode(connection.address, id);
    const seat =
      held !== undefined && held <= game.table.seat ? held : await takeSeat(connection, game);
    if (seat < game.table.seat) return REPLACED;
    if (!connection.outlet.isOpen) return DONE;
    // The player's own last socket may still look open.
    if (game.player?.outlet !== connection.outlet) game.player?.dismiss(REPLACED);
    const joined = { ...welcome(connection, game), role: 'player', token, seat } as const;
    connection.enter(joined, () => new PlayerPlace(connection, game, token, seat));
    return DONE;
  });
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
