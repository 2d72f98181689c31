import { setTimeout as sleep } from 'node:timers/promises';
import type { PlayedGame } from '@mazecast/client';
import { playKey, viewGame } from '@mazecast/shared/engine/game';
import type { Game, GameView } from '@mazecast/shared/engine/game';
import { QUIT_COMMAND } from '@mazecast/shared/engine/ruleset';
import type { Status } from '@mazecast/shared/engine/ruleset';
import { Forfeit } from './bot.js';
import type { Brain, GameTerms, Refused } from './bot.js';

const MOST_REFUSALS_IN_A_ROW = 20;

/** A game for a bot to play, here or on a server. */
export interface Arena {
  readonly terms: GameTerms;
  readonly view: GameView;
  move(key: string): Refused | undefined | Promise<Refused | undefined>;
}

export interface Played {
  /** `quit` also stands for a game that ran out of turns, or whose program failed. */
  readonly status: Status;
  readonly turns: number;
  readonly fault?: string | undefined;
}

export function localArena(first: Game): Arena {
  let game = first;
  const arena = {
    terms: { ruleset: game.ruleset.id, options: game.options },
    view: viewGame(game),
    move(key: string): Refused | undefined {
      const played = playKey(game, key);
      if (!played.ok) return { code: played.code, message: played.message };
      arena.view = viewGame((game = played.value));
      return undefined;
    },
  };
  return arena;
}

export function remoteArena(game: PlayedGame): Arena {
  return {
    terms: { ruleset: game.joined.ruleset, options: game.joined.options },
    get view() {
      return game.board;
    },
    async move(key) {
      for (;;) {
        const answer = await game.move(key);
        if (answer.type === 'board' || answer.code === 'game-over') return undefined;
        if (answer.code !== 'paused') return { code: answer.code, message: answer.message };
        await sleep(500);
      }
    },
  };
}

export async function playGame(
  arena: Arena,
  brain: Brain,
  { paceMs, maxTurns }: { paceMs: number; maxTurns: number },
): Promise<Played> {
  let fault: string | undefined;
  let refused: Refused | undefined;
  try {
    for (
      let refusals = 0;
      arena.view.status === 'playing' && arena.view.turn < maxTurns;
      refusals = refused ? refusals + 1 : 0
    ) {
      if (refused && refusals >= MOST_REFUSALS_IN_A_ROW)
        throw new Forfeit(`${refusals} keys in a row were refused. The last: ${refused.message}`);
      const [key] = await Promise.all([
        brain.choose(arena.view, refused),
        paceMs > 0 && sleep(paceMs),
      ]);
      refused = await arena.move(key);
    }
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    fault = error.message;
  }
  if (arena.view.status === 'playing') await arena.move(QUIT_COMMAND.key);
  await brain.finish(arena.view);
  return { status: arena.view.status, turns: arena.view.turn, fault };
}
