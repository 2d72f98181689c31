import type { Ruleset } from '../engine/ruleset.js';
import type { Referee } from '../referee/referee.js';
import type { Findings, Game } from './game.js';
import * as helpers from './helpers.js';
import { refereeOf } from './referee/referee.js';
import { Rules } from './rules.js';
import { rulesetOf } from './ruleset.js';

/** A module may also hold whole rulesets, such as a second version of a shipped game. */
type GameModule =
  | { readonly default: Game; readonly mazecastFindings: Findings }
  | { readonly rulesets: readonly Ruleset[] };

/** A module finds `mazecast/game` under this name, so that it runs alike in Node, in a page and in a saved file. */
export const HELPERS = 'mazecastGameHelpers';

export function importModule(url: string): Promise<unknown> {
  Object.assign(globalThis, { [HELPERS]: helpers });
  return import(url);
}

export async function gamesIn(
  url: string,
): Promise<{ rulesets: readonly Ruleset[]; referees: readonly Referee[] }> {
  const loaded = (await importModule(url)) as GameModule;
  if (!('mazecastFindings' in loaded)) return { rulesets: loaded.rulesets, referees: [] };
  const rules = new Rules(loaded.default);
  const ruleset = rulesetOf(rules, loaded.mazecastFindings);
  return {
    rulesets: [ruleset],
    referees: [refereeOf(rules, ruleset, loaded.mazecastFindings, {})],
  };
}
