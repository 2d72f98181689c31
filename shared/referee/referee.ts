import type { Rows } from '../engine/grid.js';
import type { Chosen } from '../engine/options.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Belief, Judge, Variants } from './judge.js';
import type { Check } from './structure.js';
import type { Tester } from './tester.js';

/** Steers the program through a rule. True if the rule was seen at work; a sentence says why it could not be. */
export type Probe<State extends Belief = Belief> = {
  // A method, so that a game's referee can stand among those of other games.
  probe(tester: Tester<State>): Promise<boolean | string>;
}['probe'];

export interface Rule<State extends Belief = Belief> {
  readonly id: string;
  /** What the handout demands, as a sentence. */
  readonly demand: string;
  /** Rules whose faults can look like this one's, on a level that was not made to tell them apart. */
  readonly lookAlikes?: readonly string[];
  /** None relies on another, so they can run side by side. The rule holds if each of them says so. */
  readonly probes: readonly Probe<State>[];
}

/** Its rules and checks have equal shares of its points. One that has none is for a person to judge. */
export interface RubricItem {
  readonly name: string;
  readonly points: number;
  readonly rules: readonly string[];
}

/** How one game is refereed. */
export interface Referee<State extends Belief = Belief> {
  readonly ruleset: Ruleset;
  /** The same game with other options. */
  under(options: Chosen): Referee<State>;
  readonly judge: Judge<State>;
  /** What each report must say of its limits. */
  readonly caveat?: string;
  readonly rules: readonly Rule<State>[];
  readonly checks?: readonly Check[];
  /** The rubric that the game's handout prints, if it has one. */
  readonly table?: readonly RubricItem[];
  /** Longer games on varied levels, in which the judge may see any rule broken. */
  readonly freePlay: readonly Probe<State>[];
  readonly variants: Variants;
  /** The rule that the level comes from its file and is drawn. It is charged with a crash on an ordinary move. */
  readonly shownRule: string;
  /** The rule that the keys move the player. It is charged if the program does not play at all. */
  readonly movesRule: string;
  /** A level from which to learn how a program draws. Its player can step each way. */
  readonly sample: readonly Rows[];
}
