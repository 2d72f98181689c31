// `step` is pure and the dice are its only chance, so trying every draw gives all that can follow a key.
import type { Dice } from '../engine/random.js';
import type { Held, Rules, Stepped } from './rules.js';

export interface Outcome extends Omit<Stepped, 'state'> {
  readonly held: Held;
  /** The same for the same state. */
  readonly id: string;
  readonly chance: number;
  /** How often the dice were asked. */
  readonly draws: number;
}

/** For one turn. */
export const MOST_WAYS_TO_DRAW = 4096;
/** A loop that draws until it likes the result has no deepest draw. */
const DEEPEST = 64;

/** Undefined where there are more than `most` ways to draw. */
export function outcomesOf(
  rules: Rules,
  from: Held,
  key: string,
  most = MOST_WAYS_TO_DRAW,
): Outcome[] | undefined {
  const outcomes = new Gathered(rules, from);
  const script: { value: number; readonly count: number }[] = [];
  for (let tries = 0; tries < most; tries++) {
    let at = 0;
    const dice: Dice = {
      below: (count) =>
        at < DEEPEST ? (script[at++] ??= { value: 0, count }).value : at++ % count,
    };
    const stepped = rules.step(from, key, dice);
    if (at > DEEPEST) return undefined;
    outcomes.add(
      stepped,
      script.reduce((chance, { count }) => chance / count, 1),
      at,
    );
    for (let last; (last = script.at(-1)) && ++last.value === last.count;) script.pop();
    if (script.length === 0) return outcomes.all;
  }
  return undefined;
}

/** For a search, which can do with some of them. */
export function sampledOutcomes(
  rules: Rules,
  from: Held,
  key: string,
  dice: Dice,
  count: number,
): Outcome[] {
  const outcomes = new Gathered(rules, from);
  for (let tries = 0; tries < count; tries++)
    outcomes.add(rules.step(from, key, dice), 1 / count, 1);
  return outcomes.all;
}

export function chanceOf(
  outcomes: readonly Outcome[],
  test: (outcome: Outcome) => boolean = () => true,
): number {
  return outcomes.reduce((sum, each) => sum + (test(each) ? each.chance : 0), 0);
}

/** Draws that come to the same are one outcome. */
class Gathered {
  private readonly byName = new Map<string, Outcome>();

  constructor(
    private readonly rules: Rules,
    private readonly from: Held,
  ) {}

  get all(): Outcome[] {
    return [...this.byName.values()];
  }

  add({ state, kinds, status, isRefused }: Stepped, chance: number, draws: number): void {
    const { rules, from, byName } = this;
    const id = JSON.stringify(state);
    const name = `${status} ${kinds.join()} ${id}`;
    const known = byName.get(name);
    const held = known?.held ?? (state === from.state ? from : rules.hold(state, from.rows));
    byName.set(name, {
      kinds,
      status,
      isRefused,
      held,
      id,
      draws,
      chance: chance + (known?.chance ?? 0),
    });
  }
}
