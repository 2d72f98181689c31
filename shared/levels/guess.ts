// Which game a file is for, where its name does not say. The order of `rulesets` never counts.
import type { Ruleset } from '../engine/ruleset.js';
import { countWalls } from './characters.js';

export function byId(a: Ruleset, b: Ruleset): number {
  return a.id < b.id ? -1 : 1;
}

/**
 * The game whose walls the text uses most, and any that draw their walls alike: only reading the file
 * can tell those apart. A game's signature settles a board that has no walls.
 */
export function likelyRulesets(rulesets: readonly Ruleset[], text: string): Ruleset[] {
  const scored = rulesets.map((ruleset) => ({
    ruleset,
    score: 2 * countWalls(text, ruleset.format) + Number(text.includes(ruleset.format.signature)),
  }));
  const ranked = scored
    .sort((a, b) => b.score - a.score || byId(a.ruleset, b.ruleset))
    .map(({ ruleset }) => ruleset);
  const walls = ranked[0]?.format.walls ?? '';
  return ranked.filter(({ format }) => countWalls(walls, format) > 0);
}
