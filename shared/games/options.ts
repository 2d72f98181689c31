// Messages, flags and scenario files get their option fields from here.
import { accept, refuse, type Result } from '../basics/result.js';
import { distinctOptions } from '../engine/guide.js';
import type { Level } from '../engine/level.js';
import type { GameOption } from '../engine/options.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { GameSet } from './game-set.js';

/** The options of the shipped games, which typed programs know by name. */
export type OptionName = 'diagonal';

/** What a player or an instructor asks for. `floors` is all of them by default. */
export type OptionChoices = { readonly floors?: number | undefined } & {
  readonly [Name in OptionName]?: boolean | undefined;
};

/** Released clients expect this in the options of every game, also of one that does not have it. */
const ALWAYS_REPORTED = { diagonal: false };

/** What a game is played with. */
export type ChosenOptions = { readonly floors: number } & OptionChoices &
  Readonly<typeof ALWAYS_REPORTED>;

/** The options that some of these games declare, each once. */
export function optionsOf(rulesets: readonly Ruleset[]): GameOption<OptionName>[] {
  return distinctOptions(rulesets.map(({ guide }) => guide)) as GameOption<OptionName>[];
}

/** An object with one field for each option. */
export function optionFields<Value>(
  gameSet: GameSet,
  valueOf: (option: GameOption<OptionName>) => Value,
): Record<OptionName, Value> {
  const entries = optionsOf(gameSet.everyVersion).map((option) => [option.name, valueOf(option)]);
  return Object.fromEntries(entries) as Record<OptionName, Value>;
}

/** Picks the choices out of a request or a command's flags. */
export function choicesIn(gameSet: GameSet, source: OptionChoices): OptionChoices {
  return { floors: source.floors, ...optionFields(gameSet, ({ name }) => source[name]) };
}

export function chooseOptions(
  gameSet: GameSet,
  { guide }: Ruleset,
  level: Level,
  choices: OptionChoices,
): Result<ChosenOptions, 'bad-options'> {
  const available = level.floors.length;
  const { floors = available } = choices;
  if (!Number.isInteger(floors) || floors < 1 || floors > available) {
    const has = available === 1 ? 'only 1 floor' : `${available} floors`;
    return refuse('bad-options', `This level has ${has}, so ${floors} cannot be played.`);
  }
  const own: Partial<Record<OptionName, boolean>> = {};
  for (const { name } of optionsOf(gameSet.everyVersion)) {
    if (guide.options?.some((option) => option.name === name)) own[name] = choices[name] ?? false;
    else if (choices[name]) return refuse('bad-options', `${guide.title} has no option "${name}".`);
  }
  return accept({ floors, ...ALWAYS_REPORTED, ...own });
}
