// Messages, flags and scenario files get their option fields from here.
import { accept, refuse, type Result } from '../basics/result.js';
import { isSlipFor } from '../basics/text.js';
import { whyBadLetters, type Edition, type Editions, type Letters } from '../engine/edition.js';
import { distinctByName } from '../engine/guide.js';
import type { Level } from '../engine/level.js';
import { whyOutOfRange, type GameOption, type NumberOption } from '../engine/options.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { GameSet } from './game-set.js';

/** The options of the shipped games, which typed programs know by name. */
export type OptionName = 'diagonal';
export type NumberName = 'keyLimit' | 'wombatEvery';

/** What a player or an instructor asks for. `floors` is all of them by default. */
export type OptionChoices = {
  readonly floors?: number | undefined;
  readonly letters?: Letters | undefined;
} & { readonly [Name in OptionName]?: boolean | undefined } & {
  readonly [Name in NumberName]?: number | undefined;
};

/** Released clients expect this in the options of every game, also of one that does not have it. */
const ALWAYS_REPORTED = { diagonal: false };

/** What a game is played with. A number is left out where it is the usual one, as in every game from before there were any. */
export type ChosenOptions = { readonly floors: number } & OptionChoices &
  Readonly<typeof ALWAYS_REPORTED>;

/** The switches that some of these games declare, each once. */
export function optionsOf(rulesets: readonly Ruleset[]): GameOption<OptionName>[] {
  return distinctByName(
    rulesets.flatMap(({ guide }) => guide.options ?? []),
  ) as GameOption<OptionName>[];
}

export function numbersOf(rulesets: readonly Ruleset[]): NumberOption<NumberName>[] {
  return distinctByName(
    rulesets.flatMap(({ guide }) => guide.numbers ?? []),
  ) as NumberOption<NumberName>[];
}

function namesIn({ everyVersion }: GameSet): (OptionName | NumberName)[] {
  return [...optionsOf(everyVersion), ...numbersOf(everyVersion)].map(({ name }) => name);
}

/** An object with one field for each option. */
export function optionFields<Switch, Count>(
  { everyVersion }: GameSet,
  forSwitch: Switch,
  forNumber: Count,
) {
  return Object.fromEntries([
    ...optionsOf(everyVersion).map(({ name }) => [name, forSwitch]),
    ...numbersOf(everyVersion).map(({ name }) => [name, forNumber]),
  ]) as Record<OptionName, Switch> & Record<NumberName, Count>;
}

/** Picks the choices out of a request or a command's flags. A course's `edition` fills in what they leave open. */
export function choicesIn(
  gameSet: GameSet,
  source: OptionChoices,
  edition?: Edition,
): OptionChoices {
  const letters = source.letters ?? edition?.letters;
  return {
    floors: source.floors,
    ...Object.fromEntries(
      namesIn(gameSet).map((name) => [name, source[name] ?? edition?.rules[name]]),
    ),
    ...(letters && Object.keys(letters).length > 0 && { letters }),
  };
}

/** Any other unknown field is ignored, as it always was. */
export function whyMisspelt(
  gameSet: GameSet,
  fields: object,
  known: readonly string[],
): string | undefined {
  const names: readonly string[] = namesIn(gameSet);
  for (const field of Object.keys(fields).filter(
    (each) => !names.includes(each) && !known.includes(each),
  )) {
    const meant = names.find((name) => isSlipFor(field, name));
    if (meant) return `There is no option ${JSON.stringify(field)}. Did you mean "${meant}"?`;
  }
  return undefined;
}

export function whyBadEditions(gameSet: GameSet, editions: Editions): string | undefined {
  const refusals = gameSet.rulesets.map((ruleset) => {
    const choices = choicesIn(gameSet, {}, editions[ruleset.id]);
    return chooseOptions(gameSet, ruleset, { floors: [[]] }, choices);
  });
  return refusals.find((each) => !each.ok)?.message;
}

export function chooseOptions(
  gameSet: GameSet,
  { guide, format }: Ruleset,
  level: Pick<Level, 'floors'>,
  choices: OptionChoices,
): Result<ChosenOptions, 'bad-options'> {
  const available = level.floors.length;
  const { floors = available, letters = {} } = choices;
  if (!Number.isInteger(floors) || floors < 1 || floors > available) {
    const has = available === 1 ? 'only 1 floor' : `${available} floors`;
    return refuse('bad-options', `This level has ${has}, so ${floors} cannot be played.`);
  }
  const own: Record<string, boolean | number> = {};
  for (const name of namesIn(gameSet)) {
    const [value, number] = [choices[name], guide.numbers?.find((option) => option.name === name)];
    if (guide.options?.some((option) => option.name === name)) own[name] = value ?? false;
    else if (!number && value)
      return refuse('bad-options', `${guide.title} has no option "${name}".`);
    if (!number || value === undefined || value === number.usual) continue;
    const fault = whyOutOfRange(number, value);
    if (fault) return refuse('bad-options', `"${name}" ${fault}.`);
    own[name] = value;
  }
  if (Object.keys(letters).length === 0) return accept({ floors, ...ALWAYS_REPORTED, ...own });
  const fault = whyBadLetters(guide, format.walls, letters);
  return fault
    ? refuse('bad-options', `"letters": ${fault}`)
    : accept({ floors, ...ALWAYS_REPORTED, ...own, letters });
}
