// Plays a game for a moment, to find the mistakes that only playing shows.
import { runInNewContext } from 'node:vm';
import type { Rows } from '@mazecast/shared/engine/grid';
import { pick, Random } from '@mazecast/shared/engine/random';
import { RulesFault } from '@mazecast/shared/engine/ruleset';
import { attempt, type Held, type Rules } from '@mazecast/shared/own/rules';
import { findWays } from '@mazecast/shared/own/ways';

const TURNS = 200;
const SEARCH_STEPS = 4000;
const MOST_SECONDS = 15;

/** Only `node:vm` can stop a loop on this thread. */
export function inTime<Value>(call: () => Value): Value {
  try {
    return runInNewContext('call()', { call }, { timeout: MOST_SECONDS * 1000 }) as Value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new RulesFault(
      `A short trial of it has not ended in ${MOST_SECONDS} seconds. Look for a loop that never ends.`,
    );
  }
}

export function tryOut(rules: Rules, levels: readonly Rows[]): void {
  const dice = Random.fromSeed('try-out');
  for (const level of levels) {
    const first = same('start', () => rules.start(level, {}));
    for (let [turn, held] = [0, first]; turn < TURNS; turn++) {
      const [key, from] = [pick(dice, rules.keys), dice.state];
      const play = (): Held & { status: string; kinds: readonly string[] } => {
        const { state, status, kinds } = rules.step(held, key, new Random(from));
        return { ...rules.hold(state, level), status, kinds };
      };
      const next = same('step', play);
      attempt('progress', () => rules.game.progress?.(next.state));
      if (next.status !== 'playing' && next.kinds.length === 0)
        throw new RulesFault(
          `"step" has ended a game as "${next.status}" with no event. Name one, so that the referee has a rule for it.`,
        );
      held = next.status === 'playing' ? next : first;
    }
    findWays(rules, first, SEARCH_STEPS / levels.length, () => false);
  }
}

function same<Value>(part: string, call: () => Value): Value {
  const [once, again] = [call(), call()];
  if (JSON.stringify(once) === JSON.stringify(again)) return again;
  throw new RulesFault(
    `"${part}" has given two results for the same input. It must not use a variable outside the state, or any chance but the dice.`,
  );
}
