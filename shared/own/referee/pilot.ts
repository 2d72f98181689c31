// Types keys into a student's program: towards an event, or wherever it has not been.
import { sameSquare } from '../../engine/grid.js';
import { pick, Random, type Dice } from '../../engine/random.js';
import { RulesFault } from '../../engine/ruleset.js';
import type { Trial } from '../../referee/trial.js';
import { chanceOf, type Outcome } from '../outcomes.js';
import type { Rules } from '../rules.js';
import { findWays, type Way } from '../ways.js';
import type { Route } from './atlas.js';
import { outcomesFrom, type OwnBelief } from './judge.js';

export type OwnTrial = Trial<OwnBelief>;

const MOST_KEYS = 300;
/** Some risks cannot be walked round. */
const MOST_DODGES = 8;
const STEPS_FOR_NEW_WAY = 8000;

export class Pilot {
  /** Told of each turn that was judged. */
  onTurn: ((trial: OwnTrial) => void) | undefined;
  private readonly dice: Dice;
  private readonly visits = new Map<string, number>();
  private readonly refused = new Set<string>();
  private spent = 0;

  /** It gives up after `steps` calls of the game's `step`, so that a busy computer changes no verdict. */
  constructor(
    private readonly rules: Rules,
    seed: string,
    private readonly steps: number,
  ) {
    this.dice = Random.fromSeed(seed);
  }

  get isSpent(): boolean {
    return this.spent > this.steps;
  }

  canGoOn({ isOn, state, findings }: OwnTrial): boolean {
    return (
      isOn &&
      findings.length === 0 &&
      !state.ending &&
      state.obstacle === undefined &&
      !this.isSpent
    );
  }

  /** Whether the route's kind came about. The draws may fall otherwise than planned, and a new way is then sought. */
  async steer(trial: OwnTrial, route: Route, isAtStart = true): Promise<boolean> {
    const hasKind = ({ kinds }: Outcome): boolean => kinds.includes(route.kind);
    const isMishap = (each: Outcome): boolean => each.status !== 'playing' && !hasKind(each);
    let [moves, wanted, dodges, wasSeen] = [
      isAtStart ? [...route.moves] : [],
      route.wanted,
      0,
      false,
    ];
    const limit = trial.keys.length + route.moves.length + MOST_KEYS;
    while (this.canGoOn(trial) && trial.keys.length < limit) {
      const { from } = moves[0] ?? {};
      if (!from || !sameSquare(from, trial.state.player))
        ({ moves, wanted } = this.newWay(trial, { ...route, wanted }));
      const next = moves.shift();
      if (!next) break;
      const { key } = next;
      const isLast = moves.length === 0;
      const isRisky =
        !isLast && dodges < MOST_DODGES && (this.chanceOf(trial, key, isMishap) ?? 0) > 0;
      const safer = isRisky ? this.leastRisky(trial, isMishap) : [key];
      if (!safer.includes(key)) [moves, dodges] = [[next, ...moves], dodges + 1];
      await this.press(trial, safer.includes(key) ? key : pick(this.dice, safer));
      const { fitting = [] } = trial.state.last ?? {};
      if (chanceOf(fitting, hasKind) <= chanceOf(fitting) / 2) continue;
      wasSeen = true;
      if (isLast || wanted.length === 0) break;
    }
    return wasSeen;
  }

  /** It keeps the game going, and takes the keys that have been tried least on each square. */
  async wander(trial: OwnTrial, count: number, takesRefusals = true): Promise<void> {
    const isUnwanted = ({ status, isRefused }: Outcome): boolean =>
      status !== 'playing' || (isRefused && !takesRefusals);
    for (let left = count; left > 0 && this.canGoOn(trial); left--) {
      const { player, terrain } = trial.state;
      const nameOf = (key: string): string =>
        `${key} ${player.row} ${player.col} ${terrain.join('')}`;
      const key = pick(
        this.dice,
        least(this.leastRisky(trial, isUnwanted), (each) => this.visits.get(nameOf(each)) ?? 0),
      );
      this.visits.set(nameOf(key), (this.visits.get(nameOf(key)) ?? 0) + 1);
      await this.press(trial, key);
    }
  }

  /** Each key that the rules refuse on this square, once. They cost no turn, so no game is too short for them. */
  async tryRefusals(trial: OwnTrial): Promise<void> {
    const { row, col } = trial.state.player;
    for (const key of this.rules.keys) {
      const name = `${key} ${row} ${col}`;
      if (this.refused.has(name) || !this.canGoOn(trial)) continue;
      if (this.chanceOf(trial, key, ({ isRefused }) => !isRefused) !== 0) continue;
      this.refused.add(name);
      await this.press(trial, key);
    }
  }

  /** A program that is still open after the end must take no further move. */
  async checkEnding(trial: OwnTrial): Promise<void> {
    for (const key of this.rules.keys) {
      const { ending, first, drawn } = trial.state;
      if (!ending || !trial.isOn || trial.findings.length > 0 || drawn.join() === first.join())
        return;
      await trial.press(key);
    }
  }

  private async press(trial: OwnTrial, key: string): Promise<void> {
    await trial.press(key);
    this.spent += trial.state.last?.outcomes.length ?? 1;
    if (trial.state.last) this.onTurn?.(trial);
  }

  /** It gives up the traits that can no longer be had. */
  private newWay(trial: OwnTrial, { kind, traits, wanted }: Route) {
    const sharedBy = (way: Way): string[] =>
      wanted.filter((name) => way.traits[name] === traits[name]);
    const isEnough = (ways: readonly Way[]): boolean =>
      ways.some((way) => way.kind === kind && sharedBy(way).length === wanted.length);
    const [best] = this.paying(() =>
      findWays(this.rules, trial.state.guesses[0].held, STEPS_FOR_NEW_WAY, isEnough),
    )
      .filter((way) => way.kind === kind)
      .sort((a, b) => sharedBy(b).length - sharedBy(a).length);
    return { moves: [...(best?.moves ?? [])], wanted: best ? sharedBy(best) : [] };
  }

  private leastRisky(trial: OwnTrial, isBad: (outcome: Outcome) => boolean): string[] {
    return least(this.rules.keys, (key) => this.chanceOf(trial, key, isBad) ?? 1);
  }

  private chanceOf(
    { state }: OwnTrial,
    key: string,
    test: (outcome: Outcome) => boolean,
  ): number | undefined {
    const outcomes = this.paying<Outcome[] | string>(() => outcomesFrom(this.rules, state, key));
    return typeof outcomes === 'string' ? undefined : chanceOf(outcomes, test);
  }

  private paying<Value>(work: () => Value): Value | never[] {
    const began = this.rules.steps;
    try {
      return work();
    } catch (error) {
      if (error instanceof RulesFault) return [];
      throw error;
    } finally {
      this.spent += this.rules.steps - began;
    }
  }
}

function least<Item>(items: readonly Item[], costOf: (item: Item) => number): Item[] {
  const costs = items.map(costOf);
  return items.filter((_, at) => (costs[at] ?? 0) <= Math.min(...costs) + 1e-9);
}
