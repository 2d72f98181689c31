import type { Rows } from '../engine/grid.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Belief, Judge, Variants } from './judge.js';
import type { Program } from './program.js';
import { Trial } from './trial.js';

export interface Rule<State extends Belief = Belief> {
  readonly id: string;
  /** What the handout demands, as a sentence. */
  readonly demand: string;
  /** Rules that must hold before a fault can be charged to this one. */
  readonly needs?: readonly string[];
  /** Steers the program through the rule. True if the rule was put to the test; a sentence says why it was not. */
  probe(tester: Tester<State>): Promise<boolean | string>;
}

/** How one game is refereed. */
export interface Referee<State extends Belief = Belief> {
  readonly ruleset: Ruleset;
  readonly judge: Judge<State>;
  readonly rules: readonly Rule<State>[];
  readonly variants: Variants;
  /** The rule that the level comes from its file and is drawn. It is charged with a crash on an ordinary move. */
  readonly shownRule: string;
  /** A level from which to learn how a program draws. Its player can step right. */
  readonly sample: readonly Rows[];
  /** Tiles that are like floor to the player. */
  readonly walkable: string;
}

/** A probe that can use any number of turns stops asking for more after this long. */
const SOFT_LIMIT_MS = 6000;

/** What a probe works with: it runs the program on levels of its own, one at a time. */
export class Tester<State extends Belief = Belief> {
  readonly trials: Trial<State>[] = [];
  private readonly startedAt: number;

  constructor(
    private readonly referee: Referee<State>,
    readonly program: Program,
    /** Rules that the course leaves out. A probe keeps their tiles out of its levels. */
    readonly skipped: readonly string[],
  ) {
    this.startedAt = program.now();
  }

  get hasTime(): boolean {
    return this.program.now() - this.startedAt < SOFT_LIMIT_MS;
  }

  async start(floors: readonly Rows[], extraArgument?: string): Promise<Trial<State>> {
    await this.stop();
    const { ruleset, judge, walkable } = this.referee;
    const level = { name: 'probe', ruleset: ruleset.id, floors };
    const run = await this.program.start(level, extraArgument);
    const trial = new Trial(run, judge, judge.start(run.level), (tile) => walkable.includes(tile));
    this.trials.push(trial);
    return trial;
  }

  async stop(): Promise<void> {
    await this.trials.at(-1)?.stop();
  }
}
