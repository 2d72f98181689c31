import { endGame, playKey, startGame } from '@mazecast/shared/engine/game';
import type { EndReason, Game } from '@mazecast/shared/engine/game';
import type { GameSetup } from '@mazecast/shared/engine/record';
import { refuse } from '@mazecast/shared/basics/result';
import type { ClassSettings } from '@mazecast/shared/protocol/class-messages';
import type { Folding } from '../store/journal.js';

export interface Membership {
  readonly code: string;
  readonly student: string;
  readonly round: number | null;
}

/** The first entry of a game's log. Entries are stored data: add to them, and never change them. */
export interface Created extends GameSetup {
  readonly type: 'created';
  readonly at: number;
  readonly tokenHash: string;
  readonly name?: string | undefined;
  /** The catalog's name for the level, if it has one. */
  readonly source?: string | undefined;
  readonly isPublic: boolean;
  readonly class?: Membership | undefined;
  readonly isQuiet?: boolean | undefined;
}

export interface Moved {
  readonly type: 'move';
  readonly key: string;
  readonly seq?: number | undefined;
  readonly at: number;
  /** Set on the move that reaches the turn limit. */
  readonly ends?: EndReason | undefined;
}

/** What a game's class has decided for it. */
export interface Orders {
  readonly classVersion: number;
  readonly paused: boolean;
  readonly quiet: boolean;
  readonly odds: ClassSettings['odds'];
  readonly name: string;
  readonly tokenHash: string;
  readonly ends?: EndReason | undefined;
}

export type GameEntry =
  | Created
  | Moved
  | { readonly type: 'seat'; readonly seat: number }
  | ({ readonly type: 'orders' } & Orders)
  | { readonly type: 'quiet'; readonly isQuiet: boolean }
  | { readonly type: 'next'; readonly game: string };

/** A game, and all that is kept with it. */
export interface Table {
  readonly created: Created;
  readonly game: Game;
  readonly seq: number;
  /** Rises each time a connection takes the game over. Only the holder of the newest may move. */
  readonly seat: number;
  readonly movedAt: number;
  readonly next?: string;
  readonly name: string | undefined;
  readonly tokenHash: string;
  readonly paused: boolean;
  /** Votes and reactions are off if either the player or the class says so. */
  readonly isQuiet: boolean;
  readonly isQuietByClass: boolean;
  readonly classVersion: number;
  /** The turns of the last few catches. */
  readonly caughtAt: readonly number[];
  readonly oddsFor: ClassSettings['odds'];
}

export const RECENT_CATCHES = 3;
export const NO_GAME = refuse('no-game', 'There is no game with that code.');

export function afterMove(table: Table, move: Moved, played: Game): Table {
  const game = move.ends ? endGame(played, move.ends) : played;
  const isCaught = played.events.some(({ type }) => type === 'caught');
  const caughtAt = isCaught
    ? [...table.caughtAt, game.turn].slice(-RECENT_CATCHES)
    : table.caughtAt;
  return { ...table, game, seq: move.seq ?? table.seq, movedAt: move.at, caughtAt };
}

export const gameFolding: Folding<Table, GameEntry> = {
  missing: NO_GAME,

  open(created) {
    if (created.type !== 'created') throw new Error(`A game's log begins with "${created.type}".`);
    const started = startGame(created.level, {
      ...created.options,
      seed: created.seed,
      position: created.position,
    });
    if (!started.ok) throw new Error(`A stored game cannot start: ${started.message}`);
    const { at, name, tokenHash, isQuiet = false } = created;
    return {
      created,
      game: started.value,
      seq: 0,
      seat: 0,
      movedAt: at,
      name,
      tokenHash,
      paused: false,
      isQuiet,
      isQuietByClass: false,
      classVersion: 0,
      caughtAt: [],
      oddsFor: created.class ? 'instructor' : 'everyone',
    };
  },

  fold(table, entry) {
    switch (entry.type) {
      case 'move': {
        const played = playKey(table.game, entry.key);
        if (!played.ok) throw new Error(`A stored move is refused: ${played.message}`);
        return afterMove(table, entry, played.value);
      }
      case 'seat':
        return { ...table, seat: entry.seat };
      case 'orders': {
        const { classVersion, paused, quiet, odds, name, tokenHash, ends } = entry;
        const game = ends ? endGame(table.game, ends) : table.game;
        return {
          ...table,
          game,
          classVersion,
          paused,
          isQuietByClass: quiet,
          oddsFor: odds,
          name,
          tokenHash,
        };
      }
      case 'quiet':
        return { ...table, isQuiet: entry.isQuiet };
      case 'next':
        return { ...table, next: entry.game };
      default:
        return table;
    }
  },
};
