import type { GameView } from '@mazecast/shared/engine/scene';
import type { GameTerms, RefusedKey } from '../play/game-handle.js';

/** Chooses the keys of one game. */
export interface Bot {
  /** `refused` is given where the last key for this board was turned down. */
  choose(view: GameView, refused: RefusedKey | undefined): string | Promise<string>;
  finish(view: GameView): void | Promise<void>;
}

/** `seed` is for the bot's own choices, and is no use for guessing the game's. */
export type BotMaker = (terms: GameTerms, seed: string | undefined) => Bot;

/** A bot with a name, ready to play. */
export interface Entrant {
  readonly name: string;
  readonly makeBot: BotMaker;
}

/** The bot's program has failed, which forfeits its game. */
export class Forfeit extends Error {
  constructor(
    message: string,
    /** Whether it ran out of time before it had said anything. */
    readonly isMute = false,
  ) {
    super(message);
  }
}
