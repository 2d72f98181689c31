import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import type { GameDetail, GameList, GameSummary } from '@mazecast/shared/protocol/bodies';
import { withFinishedGame, withVisibleGame } from '../../games/access.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Services } from '../../main/services.js';
import { answering } from './answers.js';

export function gameRoutes(services: Services): Router {
  const { games } = services;
  const list = answering(services, async ({ shareUrl }) =>
    accept<GameList>({ games: await games.listLive((game) => summarise(game, shareUrl)) }),
  );

  const detail = answering(services, (call) =>
    withVisibleGame(services, call, call.id.toUpperCase(), (game) =>
      accept<GameDetail>({ ...summarise(game, call.shareUrl), board: game.board() }),
    ),
  );

  const replay = answering(services, (call) =>
    withFinishedGame(services, call, call.id.toUpperCase(), async (game) =>
      accept(await games.replayOf(game)),
    ),
  );

  const review = answering(services, (call) =>
    withFinishedGame(services, call, call.id.toUpperCase(), (game) => games.reviewOf(game)),
  );

  return Router()
    .get('/', list)
    .get('/:id', detail)
    .get('/:id/replay', replay)
    .get('/:id/review', review);
}

function summarise(game: LiveGame, shareUrl: string): GameSummary {
  const { status, turn } = game.table.game;
  return { ...game.facts(shareUrl), status, turn, spectators: game.audience.spectators };
}
