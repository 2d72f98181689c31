import { evaluatePolicy } from './evaluate.js';
import { IMPATIENCE, WIN, type DecisionProcess } from './process.js';

/** Gains below this are rounding. It is far below what one lost turn costs, so progress still wins ties. */
const NOISE = 1e-13;
const SWEEPS_BETWEEN_EVALUATIONS = 40;

/**
 * The best chance of winning from every state, by policy iteration. Cheap sweeps find better choices,
 * and an exact evaluation then does at once what would take them tens of thousands. Values only ever
 * rise, so `isEnough` may stop the work early with a lower bound.
 */
export function solveProcess(
  process: DecisionProcess,
  isEnough?: (values: Float64Array) => boolean,
): Float64Array {
  const values = new Float64Array(process.states);
  const policy = new Int32Array(process.states).fill(-1);
  while (sweep(process, policy, values, false) > 0) {
    for (let count = 1; count < SWEEPS_BETWEEN_EVALUATIONS; count++) {
      if (isEnough?.(values)) return values;
      sweep(process, policy, values, count % 2 === 1);
    }
    evaluatePolicy(process, policy, values);
  }
  return values;
}

/** Gives each state its best choice by the values so far. Returns how many have changed their choice. */
function sweep(
  { states, firstChoice, outcomes, outcomesPerChoice }: DecisionProcess,
  policy: Int32Array,
  values: Float64Array,
  isBackwards: boolean,
): number {
  const weight = (1 - IMPATIENCE) / outcomesPerChoice;
  let changes = 0;
  for (let step = 0; step < states; step++) {
    const state = isBackwards ? states - 1 - step : step;
    const current = policy[state] ?? -1;
    let best = current;
    let bestValue = 0;
    let bestScore = 0;
    for (
      let choice = firstChoice[state] ?? 0, end = firstChoice[state + 1] ?? 0;
      choice < end;
      choice++
    ) {
      let sum = 0;
      let stays = 0;
      for (let at = choice * outcomesPerChoice, last = at + outcomesPerChoice; at < last; at++) {
        const target = outcomes[at] ?? 0;
        if (target === state) stays++;
        else if (target >= 0) sum += values[target] ?? 0;
        else if (target === WIN) sum += 1;
      }
      // A choice that may change nothing is simply made again until it does.
      const value = (weight * sum) / (1 - weight * stays);
      const score = choice === current ? value * (1 + NOISE) : value;
      if (score <= bestScore) continue;
      best = choice;
      bestValue = value;
      bestScore = score;
    }
    if (best !== current) changes++;
    policy[state] = best;
    values[state] = bestValue;
  }
  return changes;
}
