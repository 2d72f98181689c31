import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import type { GameDetail, GameList, GameSummary } from '@mazecast/shared/protocol/bodies';
import type { Access } from '../../classes/access.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Responder } from './responder.js';

export function gameRoutes(responder: Responder, access: Access, games: Games): Router {
  const list = responder.answering(async ({ shareUrl }) =>
    accept<GameList>({ games: await games.listLive((live) => summarise(live, shareUrl)) }),
  );

  const detail = responder.answering((call) =>
    access.withVisibleGame(call, call.id.toUpperCase(), (live) =>
      accept<GameDetail>({ ...summarise(live, call.shareUrl), board: live.board() }),
    ),
  );

  const replay = responder.answering((call) =>
    access.withFinishedGame(call, call.id.toUpperCase(), async (live) =>
      accept(await games.replayOf(live, call.account)),
    ),
  );

  const review = responder.answering((call) =>
    access.withFinishedGame(call, call.id.toUpperCase(), (live) =>
      games.reviewOf(live, call.account),
    ),
  );

  return Router()
    .get('/', list)
    .get('/:id', detail)
    .get('/:id/replay', replay)
    .get('/:id/review', review);
}

function summarise(live: LiveGame, shareUrl: string): GameSummary {
  const { status, turn } = live.state.game;
  const { spectators, hasPlayer } = live.audience;
  return { ...live.facts(shareUrl), status, turn, spectators, hasPlayer };
}
