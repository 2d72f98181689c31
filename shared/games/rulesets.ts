import { accept, refuse, required, unwrap } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import * as listed from './list.js';

type OptionNameIn<Listed> =
  Listed extends Ruleset<unknown, infer Name> ? (string extends Name ? never : Name) : never;

/** The name of any option that a listed game declares. */
export type OptionName = OptionNameIn<(typeof listed)[keyof typeof listed]>;

export const EVERY_VERSION: readonly Ruleset[] = Object.values(listed);

for (const ruleset of EVERY_VERSION) {
  const { id, version } = ruleset;
  if (unwrap(findVersion(id, version)) !== ruleset)
    throw new Error(
      `Version ${version} of "${id}" is listed twice. Raise the newer one's version.`,
    );
}

/** The newest version of each game. New games and levels use these. */
export const RULESETS = EVERY_VERSION.filter(
  ({ id, version }) => !EVERY_VERSION.some((other) => other.id === id && other.version > version),
);

export function findRuleset(id: string): Ruleset | undefined {
  return RULESETS.find((ruleset) => ruleset.id === id);
}

export function rulesetOf(level: Level): Ruleset {
  return required(findRuleset(level.ruleset), `a ruleset called "${level.ruleset}"`);
}

/** The rules that a stored game was played by. Any other version would give it another history. */
export function findVersion(id: string, version: number): Result<Ruleset, 'no-ruleset'> {
  const found = EVERY_VERSION.find((ruleset) => ruleset.id === id && ruleset.version === version);
  return found
    ? accept(found)
    : refuse('no-ruleset', `This Mazecast lacks version ${version} of the game "${id}".`);
}
