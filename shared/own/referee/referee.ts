// A referee that comes from a game's rules alone.
import { required } from '../../basics/result.js';
import type { Chosen } from '../../engine/options.js';
import { Random } from '../../engine/random.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Referee, Rule } from '../../referee/referee.js';
import type { Findings } from '../game.js';
import type { Rules } from '../rules.js';
import { Atlas } from './atlas.js';
import { probeChances } from './chances.js';
import { RULE } from './ids.js';
import { judgeOf, type OwnBelief } from './judge.js';
import {
  playFreely,
  probeKind,
  probeMoves,
  probeQuit,
  probeShown,
  probeUnknownKey,
  type OwnTester,
} from './probes.js';

const CAVEAT =
  "There is one reading of the rules, that of the instructor's game.js. A program that reads the assignment in another way fails where the two differ.";

export function refereeOf(
  rules: Rules,
  ruleset: Ruleset,
  findings: Findings,
  options: Chosen,
): Referee<OwnBelief> {
  const { levels, hasChance } = findings;
  const atlas = new Atlas(rules, levels, options);
  const ruleOf = (
    id: string,
    demand: string,
    probe: (on: Atlas, tester: OwnTester) => Promise<boolean | string>,
  ): Rule<OwnBelief> => ({
    id,
    demand,
    probes: [(tester) => probe(atlas, tester)],
  });
  const { events, refusals } = rules.game;
  const own = Object.entries({ ...refusals, ...events }).map(([kind, { text, rule }]) =>
    ruleOf(kind, rule ?? `It follows the rules where they say "${text}"`, (on, tester) =>
      probeKind(on, kind, tester),
    ),
  );
  // Whether a program needs Enter is learnt from what it does on a "d".
  const takesD = (level: readonly string[]): boolean =>
    !rules.step(rules.start(level, {}), 'd', Random.fromSeed('')).isRefused;
  return {
    ruleset,
    under: (other) => refereeOf(rules, ruleset, findings, other),
    judge: judgeOf(rules, options),
    caveat: CAVEAT,
    variants: {},
    shownRule: RULE.shown,
    movesRule: RULE.moves,
    sample: [required(levels.find(takesD) ?? levels[0], 'a level')],
    freePlay: levels.map((level) => (tester) => playFreely(atlas, level, tester)),
    rules: [
      ruleOf(
        RULE.shown,
        'The level comes from its file, and is drawn before the first key.',
        probeShown,
      ),
      ruleOf(RULE.moves, 'A turn with no event leads to a board that the rules allow.', probeMoves),
      ruleOf(RULE.unknownKey, 'An unknown key changes nothing.', probeUnknownKey),
      ruleOf(RULE.quit, 'The key q ends the program.', probeQuit),
      ...own,
      ...(hasChance
        ? [
            ruleOf(
              RULE.chances,
              'What is left to chance happens as often as the rules say.',
              probeChances,
            ),
          ]
        : []),
    ],
  };
}
