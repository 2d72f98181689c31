import { newSecret } from '@mazecast/server/basics/secrets';
import { perfectChooser } from '@mazecast/shared/bots/perfect';
import { PERFECT, strategiesOf, strongestStrategy } from '@mazecast/shared/bots/strategies';
import { inverseOf, spelledRows } from '@mazecast/shared/engine/edition';
import { Random } from '@mazecast/shared/engine/random';
import type { Chooser, Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { ChosenOptions } from '@mazecast/shared/games/options';
import { startGame } from '@mazecast/shared/games/playing';
import { Failure, orFail } from '../failure.js';
import type { Bot, BotMaker } from './bot.js';

export function usualStrategy(gameSet: GameSet, rulesetId: string): string {
  return strongestStrategy(knownRuleset(gameSet, rulesetId));
}

/** With no strategy named, each game is played by its own strongest. */
export function builtInBot(gameSet: GameSet, wanted: string | undefined): BotMaker {
  if (wanted === PERFECT) return perfectBot(gameSet);
  return ({ ruleset: id, options }, seed = newSecret()) => {
    const ruleset = knownRuleset(gameSet, id);
    const [name, strategies] = [wanted ?? strongestStrategy(ruleset), strategiesOf(ruleset)];
    const strategy = strategies.get(name);
    if (!strategy) {
      const known = [...strategies.keys()].join(', ');
      throw new Failure(
        `${ruleset.guide.title} has no strategy called "${name}". It has: ${known}.`,
      );
    }
    return botOf(options, (first) => strategy(first, options, Random.fromSeed(`bot ${seed}`)));
  };
}

/** Works from the first board, which is the whole level, and solves it once for all games on it. */
function perfectBot(gameSet: GameSet): BotMaker {
  const choosers = new Map<string, Chooser>();
  return ({ ruleset, options }) =>
    botOf(options, ({ rows }) => {
      const { odds, guide } = knownRuleset(gameSet, ruleset);
      if (!odds) throw new Failure(`${guide.title} has no odds, and so no perfect strategy.`);
      const name = JSON.stringify([options, rows]);
      const level = { name: '', ruleset, floors: [rows] };
      const start = () =>
        orFail(startGame(gameSet, level, { ...options, letters: undefined, seed: '' }));
      const chooser = choosers.get(name) ?? orFail(perfectChooser(start()));
      choosers.set(name, chooser);
      return chooser;
    });
}

/** A strategy knows the handout's letters. */
function botOf({ letters }: ChosenOptions, makeChooser: (first: GameView) => Chooser): Bot {
  const inverse = inverseOf(letters);
  let chooser: Chooser | undefined;
  const choose = (shown: GameView): string => {
    const view = inverse ? { ...shown, rows: spelledRows(shown.rows, inverse) } : shown;
    return (chooser ??= makeChooser(view))(view);
  };
  return { choose, finish: () => undefined };
}

/** A newer server may have games that this command has not. */
function knownRuleset(gameSet: GameSet, id: string): Ruleset {
  const ruleset = gameSet.findRuleset(id);
  if (!ruleset) throw new Failure(`This Mazecast has no strategy for the game "${id}".`);
  return ruleset;
}
