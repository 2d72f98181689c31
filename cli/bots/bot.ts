import { newSecret } from '@mazecast/server/basics/secrets';
import type { GameView } from '@mazecast/shared/engine/game';
import { Random } from '@mazecast/shared/engine/random';
import type { GameOptions } from '@mazecast/shared/engine/ruleset';
import type { Chooser } from '@mazecast/shared/engine/strategy';
import { perfectChooser } from '@mazecast/shared/odds/perfect';
import { findRuleset } from '@mazecast/shared/games/rulesets';
import { Failure, orFail } from '../failure.js';

export interface GameTerms {
  readonly ruleset: string;
  readonly options: GameOptions;
}

export interface Refused {
  readonly code: string;
  readonly message: string;
}

/** Chooses the keys of one game. */
export interface Brain {
  /** `refused` is given where the last key for this board was turned down. */
  choose(view: GameView, refused: Refused | undefined): string | Promise<string>;
  finish(view: GameView): void | Promise<void>;
}

/** `seed` is for the bot's own choices, and is no use for guessing the game's. */
export type BrainMaker = (terms: GameTerms, seed: string | undefined) => Brain;

/** The bot's program has failed, which forfeits its game. */
export class Forfeit extends Error {}

export function builtInBrain(name: string): BrainMaker {
  if (name === 'perfect') return perfectBrain();
  return ({ ruleset: id, options }, seed = newSecret()) => {
    const ruleset = findRuleset(id);
    const strategy =
      ruleset && Object.hasOwn(ruleset.strategies, name) ? ruleset.strategies[name] : undefined;
    if (!strategy) {
      const known = Object.keys(ruleset?.strategies ?? {}).join(', ');
      throw new Failure(
        `${ruleset?.guide.title ?? id} has no strategy called "${name}". It has: ${known}.`,
      );
    }
    let chooser: Chooser | undefined;
    return {
      choose: (view) => (chooser ??= strategy(view, options, Random.fromSeed(`bot ${seed}`)))(view),
      finish: () => undefined,
    };
  };
}

/** Works from the first board, which is the whole level, and solves it once for all games on it. */
function perfectBrain(): BrainMaker {
  const choosers = new Map<string, Chooser>();
  const chooserFor = ({ ruleset, options }: GameTerms, { rows }: GameView): Chooser => {
    const name = JSON.stringify([options, rows]);
    const known = findRuleset(ruleset);
    if (!known?.odds)
      throw new Failure(
        `${known?.guide.title ?? ruleset} has no odds, and so no perfect strategy.`,
      );
    const chooser =
      choosers.get(name) ?? orFail(perfectChooser({ name: '', ruleset, floors: [rows] }, options));
    choosers.set(name, chooser);
    return chooser;
  };
  return (terms) => {
    let chooser: Chooser | undefined;
    return {
      choose: (view) => (chooser ??= chooserFor(terms, view))(view),
      finish: () => undefined,
    };
  };
}
