import { QUIT_COMMAND } from '../engine/guide.js';
import { pick } from '../engine/random.js';
import type { Ruleset, Strategy } from '../engine/ruleset.js';

/** The name of the strategy in `perfect.ts`. It plays any game that has odds, and so belongs to none. */
export const PERFECT = 'perfect';

export const randomStrategy: Strategy = (_first, _options, dice) => (view) =>
  pick(
    dice,
    view.legal.filter((key) => key !== QUIT_COMMAND.key),
  );

/** A game that brings no strategy of its own can still be played at random. */
export function strategiesOf({ strategies }: Ruleset): Map<string, Strategy> {
  return new Map(Object.entries(strategies ?? { random: randomStrategy }));
}

export function strongestStrategy(ruleset: Ruleset): string {
  return [...strategiesOf(ruleset).keys()].reduce((_weaker, stronger) => stronger);
}
