// Searches a game for short ways to each kind of event and refusal.
import type { Square } from '../engine/grid.js';
import { Random } from '../engine/random.js';
import { chanceOf, outcomesOf, sampledOutcomes } from './outcomes.js';
import type { Held, Rules, Stepped } from './rules.js';
import { survey, tilesAhead, type Traits } from './traits.js';

export interface Move {
  readonly key: string;
  /** Where the player is before it, if the draws fall as planned. */
  readonly from: Square | undefined;
}

export interface Way {
  readonly kind: string;
  readonly status: Stepped['status'];
  readonly moves: readonly Move[];
  /** That its last move has this kind. */
  readonly chance: number;
  /** Of its last move, and of the position before it. */
  readonly traits: Traits;
}

interface Node {
  readonly held: Held;
  readonly parent?: Node;
  readonly move?: Move;
}

const MOST_TRIED = 128;
const SAMPLES = 16;
/** A count of turns would otherwise make every way a new one. */
const MOST_VALUES = 32;

const isNew = (seen: Set<string>, name: string): boolean => seen.size < seen.add(name).size;

/**
 * Gives a way for each kind with each value of each trait, as far as `steps` calls of `step` go, or until `isEnough`. A game has far
 * too many states for all to be tried. Those with a fact that no earlier one had come first, and then other new boards.
 */
export function findWays(
  rules: Rules,
  from: Held,
  steps: number,
  isEnough: (ways: readonly Way[], spent: number) => boolean,
): Way[] {
  const [began, dice] = [rules.steps, Random.fromSeed('ways')];
  const ways: Way[] = [];
  const [states, facts, boards] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [soon, later]: [Node[], Node[]] = [[{ held: from }], []];
  const valuesOf = new Map<string, Set<string>>();
  const addsTo = (kind: string, traits: Traits): boolean =>
    Object.entries(traits).filter(([name, value]) => {
      const values = valuesOf.get(`${kind} ${name}`) ?? new Set();
      valuesOf.set(`${kind} ${name}`, values);
      return values.size < MOST_VALUES && isNew(values, `${value}`);
    }).length > 0;

  for (
    let [first, second] = [0, 0];
    rules.steps - began < steps && !isEnough(ways, rules.steps - began);
  ) {
    const node = first < soon.length ? soon[first++] : later[second++];
    if (!node) break;
    const { player, amounts } = survey(rules, node.held);
    for (const key of rules.keys) {
      const outcomes =
        outcomesOf(rules, node.held, key, MOST_TRIED) ??
        sampledOutcomes(rules, node.held, key, dice, SAMPLES);
      const ahead = tilesAhead(node.held, player, key);
      for (const { held, id, kinds, status, isRefused } of outcomes) {
        const next = { held, parent: node, move: { key, from: player } };
        for (const kind of kinds) {
          const traits = { ...amounts, key, ahead, with: `${kinds.join()} ${status}` };
          if (!addsTo(kind, traits)) continue;
          const chance = chanceOf(outcomes, (each) => each.kinds.includes(kind));
          ways.push({ kind, status, moves: movesTo(next), chance, traits });
        }
        if (isRefused || status !== 'playing' || !isNew(states, id)) continue;
        const seen = survey(rules, held);
        const isNewBoard = isNew(boards, seen.board);
        if (seen.facts.filter((fact) => isNew(facts, fact)).length > 0) soon.push(next);
        else if (isNewBoard) later.push(next);
      }
    }
  }
  return ways;
}

function movesTo(last: Node): Move[] {
  const moves: Move[] = [];
  for (let node: Node | undefined = last; node?.move; node = node.parent) moves.push(node.move);
  return moves.reverse();
}
