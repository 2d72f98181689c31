import type { Answer } from '../failures.js';
import type { Services } from '../services.js';
import type { LiveGame } from './live-game.js';
import { NO_GAME } from './table.js';

export interface Caller {
  readonly address: string;
}

/** The one way in for anybody who has only a game's code, by socket or by HTTP. */
export function withVisibleGame<Value>(
  { games, guard }: Services,
  { address }: Caller,
  id: string,
  work: (game: LiveGame) => Answer<Value> | Promise<Answer<Value>>,
): Promise<Answer<Value>> {
  return games.use(id, (game) => {
    if (!game) return guard.wrongGuess(address, NO_GAME);
    const isInLobby = game.table.created.isPublic && game.isPlaying;
    return (isInLobby ? undefined : guard.refuseCode(address, id)) ?? work(game);
  });
}
