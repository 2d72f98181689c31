import type { Rows } from '../engine/grid.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Budget } from './budget.js';
import type { Belief, Judge } from './judge.js';
import type { Extras, Program } from './program.js';
import { Trial } from './trial.js';

/** What all probes of one program have in common. */
export interface Examination<State extends Belief = Belief> {
  readonly referee: { readonly ruleset: Ruleset; readonly judge: Judge<State> };
  readonly program: Program;
  /** Rules that the course leaves out. A probe keeps their tiles out of its levels. */
  readonly skipped: readonly string[];
  /** What the program has said that sounded like the end of a game, and was not. */
  readonly falseEndings: Set<string>;
}

/** What a probe works with: it runs the program on levels of its own, one at a time. */
export class Tester<State extends Belief = Belief> {
  readonly program: Program;
  readonly skipped: readonly string[];
  private current: Trial<State> | undefined;

  constructor(
    private readonly examination: Examination<State>,
    private readonly budget: Budget,
    readonly trials: Trial<State>[] = [],
  ) {
    ({ program: this.program, skipped: this.skipped } = examination);
  }

  /** Stops the trial before. */
  async start(floors: readonly Rows[], extras?: Extras): Promise<Trial<State>> {
    await this.stop();
    const { referee, program, falseEndings } = this.examination;
    this.budget.check();
    const run = await program.start({ name: 'probe', ruleset: referee.ruleset.id, floors }, extras);
    this.current = new Trial(this.budget.meter(run), referee.judge, falseEndings);
    this.trials.push(this.current);
    return this.current;
  }

  /** Does `work` with a second tester, whose trials run beside this one's and count as its own. */
  async alongside(work: (tester: Tester<State>) => Promise<void>): Promise<void> {
    const other = new Tester(this.examination, this.budget, this.trials);
    await work(other).finally(() => other.stop());
  }

  async stop(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    await current?.stop();
  }
}
