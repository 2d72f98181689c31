import { accept, refuse } from '@mazecast/shared/basics/result';
import { turnRange, type GameSummary } from '@mazecast/shared/protocol/bodies';
import type { Access } from '../../classes/access.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import { pastBoards } from '../../games/past-boards.js';
import type { Handlers } from './handlers.js';

export function gameHandlers(access: Access, games: Games) {
  return {
    listGames: async ({ shareUrl }) =>
      accept(
        access.listsGames
          ? { games: await games.listLive((live) => summarise(live, shareUrl)) }
          : { games: [], hidden: true },
      ),
    getGame: (call) =>
      access.withVisibleGame(call, call.code, (live) =>
        accept({ ...summarise(live, call.shareUrl), board: live.board() }),
      ),
    getBoards: (call) =>
      access.withVisibleGame(call, call.code, async (live) => {
        const range = turnRange.safeParse(call.request.query);
        if (!range.success)
          return refuse('bad-message', '"from" and "to" must be turns: whole numbers from 0.');
        const boards = await pastBoards(live, range.data, call);
        return boards.ok ? accept({ boards: boards.value }) : boards;
      }),
    getReplay: (call) =>
      access.withFinishedGame(call, call.code, async (live) =>
        accept(await games.replayOf(live, call)),
      ),
    getReview: (call) =>
      access.withFinishedGame(call, call.code, (live) => games.reviewOf(live, call)),
  } satisfies Partial<Handlers>;
}

function summarise(live: LiveGame, shareUrl: string): GameSummary {
  const { status, turn } = live.state.game;
  const { spectators, hasPlayer } = live.audience;
  return { ...live.facts(shareUrl), status, turn, spectators, hasPlayer };
}
