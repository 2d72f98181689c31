// The engine is handed a ruleset. These functions find the right one in a set of games.
import { accept, refuse, type Result } from '../basics/result.js';
import { openGame, type Game } from '../engine/game.js';
import { widthOf } from '../engine/grid.js';
import type { Level } from '../engine/level.js';
import { playRecord, type GameRecord, type GameSetup } from '../engine/record.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Position } from '../engine/scene.js';
import {
  isLevel,
  isPosition,
  NOT_A_LEVEL,
  NOT_A_POSITION,
  whyDamaged,
  whyUnplayable,
} from '../levels/hand-made.js';
import { oddsModelFor, rounded } from '../odds/chance.js';
import type { GameSet } from './game-set.js';
import { chooseOptions, whyMisspelt, type ChosenOptions, type OptionChoices } from './options.js';

export interface GameSettings extends OptionChoices {
  readonly seed: string;
  /** Makes it a practice game, which begins there. */
  readonly position?: Position | undefined;
}

/** A game whose options are known by name. */
export type ListedGame = Game<ChosenOptions>;

const NO_SEED = refuse('bad-options', 'A game needs a seed, as a string.');

/** Starts a game under the newest rules. The level may be one that a program has made by hand. */
export function startGame(
  gameSet: GameSet,
  level: Level,
  settings: GameSettings,
): Result<ListedGame, 'bad-options'> {
  if (!isLevel(level)) return refuse('bad-options', NOT_A_LEVEL);
  const { seed, position } = (settings as Partial<GameSettings> | null | undefined) ?? {};
  if (typeof seed !== 'string') return NO_SEED;
  if (position && !isPosition(position)) return refuse('bad-options', NOT_A_POSITION);
  const slip = whyMisspelt(gameSet, settings, ['seed', 'position', 'floors', 'letters']);
  if (slip) return refuse('bad-options', slip);
  const ruleset = gameSet.findRuleset(level.ruleset);
  if (!ruleset) return refuse('bad-options', `There is no game called "${level.ruleset}".`);
  const fault = whyUnplayable(level, settings.floors ?? level.floors.length, ruleset.format);
  return fault === undefined
    ? startUnder(gameSet, ruleset, level, settings)
    : refuse('bad-options', `This level cannot be played. ${fault}`);
}

/** The same for a level from the reader, which is not worth going through a second time. `version` chooses older rules. */
export function startOnCheckedLevel(
  gameSet: GameSet,
  level: Level,
  settings: GameSettings,
  version = gameSet.rulesetOf(level).version,
): Result<ListedGame, 'no-ruleset' | 'bad-options'> {
  const ruleset = gameSet.findVersion(level.ruleset, version);
  return ruleset.ok ? startUnder(gameSet, ruleset.value, level, settings) : ruleset;
}

/** Turn 0 of a stored game, under the version of the rules that it was played by. */
export function restoreGame(
  gameSet: GameSet,
  setup: GameSetup,
): Result<ListedGame, 'no-ruleset' | 'bad-options'> {
  const { level, rulesetVersion, options, seed, position } = setup;
  return startOnCheckedLevel(gameSet, level, { ...options, seed, position }, rulesetVersion);
}

/** Runs a record that may come from anywhere, and checks that it ends as it says. */
export function replayGame(
  gameSet: GameSet,
  record: GameRecord,
  visit?: (game: ListedGame) => void,
): Result<ListedGame, 'bad-replay'> {
  const { level, rulesetVersion } = record;
  if (!isLevel(level)) return refuse('bad-replay', NOT_A_LEVEL);
  const ruleset = gameSet.findVersion(level.ruleset, rulesetVersion);
  if (!ruleset.ok) return refuse('bad-replay', ruleset.message);
  const fault = whyDamaged(level, ruleset.value.format);
  if (fault !== undefined) return refuse('bad-replay', `The level is damaged. ${fault}`);
  const first = restoreGame(gameSet, record);
  return first.ok ? playRecord(first.value, record, visit) : refuse('bad-replay', first.message);
}

export function winChanceOf(
  gameSet: GameSet,
  level: Level,
  options: OptionChoices = {},
): Result<number> {
  const first = startGame(gameSet, level, { ...options, seed: '' });
  if (!first.ok) return first;
  if (level.floors.some((rows) => rows.some((row) => row.length > widthOf(rows))))
    return refuse('no-odds', 'Odds need a level with no row longer than its first.');
  const model = oddsModelFor(first.value);
  if (!model.ok) return model;
  const { state } = first.value;
  return accept(rounded(model.value.chance(model.value.solve(state), state)));
}

function startUnder(
  gameSet: GameSet,
  ruleset: Ruleset,
  level: Level,
  settings: GameSettings,
): Result<ListedGame, 'bad-options'> {
  const { seed, position } = settings;
  const options = chooseOptions(gameSet, ruleset, level, settings);
  if (!options.ok) return options;
  if (typeof seed !== 'string') return NO_SEED;
  return openGame(ruleset, { level, options: options.value, seed, position });
}
