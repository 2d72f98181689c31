import { refuse } from '@mazecast/shared/basics/result';
import type { Classroom } from '../classes/live-class.js';
import { enforce } from '../classes/apply-class-settings.js';
import { identify, refuseReplay, refuseWatching } from '../classes/permissions.js';
import type { Answer } from '../basics/failures.js';
import type { Services } from '../main/services.js';
import type { LiveGame } from './live-game.js';
import { NO_GAME } from './game-state.js';

export interface Caller {
  readonly address: string;
  /** An instructor's key or a student's token. */
  readonly key?: string | undefined;
}

/** `room` is the game's class, if it has one. */
type Work<Value> = (
  game: LiveGame,
  room: Classroom | undefined,
) => Answer<Value> | Promise<Answer<Value>>;

/** Finds a game, and brings it in line with its class. It checks no permission. */
export function withGame<Value>(
  { games, classes, guard }: Services,
  { address }: Caller,
  id: string,
  work: Work<Value>,
): Promise<Answer<Value>> {
  return games.use(id, (game) => {
    if (!game) return guard.wrongGuess(address, NO_GAME);
    const code = game.table.created.class?.code;
    if (code === undefined) return work(game, undefined);
    return classes.use(code, async (room) => {
      if (!room || room.roster.isDeleted) return NO_GAME;
      await enforce(games, room.roster, game);
      return work(game, room);
    });
  });
}

/** The one way in for anybody who has only a game's code, by socket or by HTTP. */
export function withVisibleGame<Value>(
  services: Services,
  caller: Caller,
  id: string,
  work: Work<Value>,
): Promise<Answer<Value>> {
  const { guard } = services;
  return withGame(services, caller, id, (game, room) => {
    const viewer = room && identify(room.roster, caller.key);
    const needsNoGuess = viewer !== undefined || (game.table.created.isPublic && game.isPlaying);
    const refusal =
      (needsNoGuess ? undefined : guard.refuseCode(caller.address, id)) ??
      (room && refuseWatching(room.roster, game, viewer));
    if (!refusal) return work(game, room);
    return caller.key !== undefined && !viewer
      ? guard.wrongGuess(caller.address, refusal)
      : refusal;
  });
}

/** The one way to anything that holds a game's seed. */
export function withFinishedGame<Value>(
  services: Services,
  caller: Caller,
  id: string,
  work: Work<Value>,
): Promise<Answer<Value>> {
  return withVisibleGame(services, caller, id, (game, room) => {
    if (game.isPlaying)
      return refuse(
        'still-playing',
        'A replay holds the seed, so it is shown only after the game.',
      );
    return (
      (room && refuseReplay(room.roster, game, identify(room.roster, caller.key))) ??
      work(game, room)
    );
  });
}
