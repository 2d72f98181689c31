import { IMPATIENCE, LOSS, WIN, type DecisionProcess } from './process.js';

/** value = (gain + Σ weight × value of that state) ÷ (exit + Σ weight). Loops to itself drop out. */
interface Equation {
  readonly state: number;
  gain: number;
  exit: number;
  readonly weights: Map<Equation, number>;
  readonly usedBy: Set<Equation>;
}

/** Writes the exact chance of winning from each state, under one choice for each, into `values`. */
export function evaluatePolicy(
  process: DecisionProcess,
  policy: Int32Array,
  values: Float64Array,
): void {
  const { outcomes, outcomesPerChoice } = process;
  const outcomesOf = (state: number): Int32Array => {
    const first = (policy[state] ?? -1) * outcomesPerChoice;
    return first < 0 ? NOWHERE : outcomes.subarray(first, first + outcomesPerChoice);
  };
  for (const group of stronglyConnected(process.states, outcomesOf))
    solveGroup(group, outcomesOf, values);
}

const NOWHERE = Int32Array.of(LOSS);

/** Tarjan's algorithm, without recursion. Each group comes after all that it can lead to. */
function* stronglyConnected(
  count: number,
  outcomesOf: (state: number) => Int32Array,
): Generator<number[]> {
  const DONE = count + 1;
  const [order, low] = [new Int32Array(count), new Int32Array(count)];
  const [open, path]: [number[], number[]] = [[], []];
  let visited = 0;
  for (let root = 0; root < count; root++) {
    if (order[root] === 0) path.push(root);
    for (let state; (state = path.at(-1)) !== undefined;) {
      if (order[state] === 0) {
        order[state] = low[state] = ++visited;
        open.push(state);
      }
      const targets = outcomesOf(state);
      const unseen = targets.find((target) => target >= 0 && order[target] === 0);
      if (unseen !== undefined) {
        path.push(unseen);
        continue;
      }
      path.pop();
      for (const target of targets)
        if (target >= 0) low[state] = Math.min(low[state] ?? 0, low[target] ?? 0);
      if (low[state] !== order[state]) continue;
      const group = open.splice(open.lastIndexOf(state));
      for (const member of group) low[member] = DONE;
      yield group;
    }
  }
}

/** Gaussian elimination that never subtracts, so that a wait of a million turns loses no precision. */
function solveGroup(
  group: readonly number[],
  outcomesOf: (state: number) => Int32Array,
  values: Float64Array,
): void {
  const equations = new Map(
    group.map((state): [number, Equation] => [
      state,
      { state, gain: 0, exit: 0, weights: new Map(), usedBy: new Set() },
    ]),
  );
  for (const equation of equations.values()) {
    const targets = outcomesOf(equation.state);
    const weight = (1 - IMPATIENCE) / targets.length;
    equation.exit = IMPATIENCE;
    for (const target of targets) {
      const other = equations.get(target);
      if (other) link(equation, other, weight);
      else {
        equation.exit += weight;
        equation.gain +=
          weight * (target === WIN ? 1 : target === LOSS ? 0 : (values[target] ?? 0));
      }
    }
  }

  // Taking the least tangled states first keeps the equations short.
  const eliminated: Equation[] = [];
  const left = new Set(equations.values());
  for (let tangle = 1; left.size > 0; tangle = Math.ceil(tangle * 1.5)) {
    for (const equation of left) {
      if (equation.weights.size * equation.usedBy.size > tangle) continue;
      eliminate(equation);
      left.delete(equation);
      eliminated.push(equation);
    }
  }
  for (const equation of eliminated.reverse()) {
    let { gain } = equation;
    for (const [other, weight] of equation.weights) gain += weight * (values[other.state] ?? 0);
    values[equation.state] = gain / totalOf(equation);
  }
}

function eliminate(equation: Equation): void {
  const total = totalOf(equation);
  for (const other of equation.weights.keys()) other.usedBy.delete(equation);
  for (const user of equation.usedBy) {
    const share = (user.weights.get(equation) ?? 0) / total;
    user.weights.delete(equation);
    user.gain += share * equation.gain;
    user.exit += share * equation.exit;
    equation.weights.forEach((weight, other) => link(user, other, share * weight));
  }
}

function link(from: Equation, to: Equation, weight: number): void {
  if (from === to) return;
  const before = from.weights.get(to);
  from.weights.set(to, (before ?? 0) + weight);
  if (before === undefined) to.usedBy.add(from);
}

function totalOf({ exit, weights }: Equation): number {
  let total = exit;
  for (const weight of weights.values()) total += weight;
  return total;
}
