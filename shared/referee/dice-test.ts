// Tests a monster's draws by betting against the rules. If the rules hold, no bet can expect to gain, so
// the chance that one ever multiplies its stake by N is at most 1/N, whenever the test is stopped.
// In the same way, a bet that is right is unlikely ever to shrink to 1/N, so fair draws can be cleared early.
import { DIRECTIONS, neighbour, sameSquare, type Direction, type Square } from '../engine/grid.js';

/** Over all the bets together. The promise is one in a million, and this leaves room for other tests. */
const FALSE_ALARMS = 1e-7;
/** For each of the biases that must be ruled out. */
const MISSES = 1e-4;
const [NEVER, ALWAYS] = [0.001, 1000];

/** A way that a move can be described. */
interface Pattern {
  readonly text: string;
  /** The directions meant, given the move before. Undefined for staying put. */
  readonly meant?: (last: Direction) => readonly Direction[];
  readonly isHabit?: boolean;
  /** For even draws. Each bet says that the pattern is so many times likelier than it should be. */
  readonly odds: readonly number[];
  /** Those of them that must be lost before the draws count as fair. */
  readonly mustLose: readonly number[];
}

const ODDS = [NEVER, 0.5, 0.75, 1.4, 2, 5];

const turned = (text: string, turn: (last: Direction) => readonly [number, number]): Pattern => ({
  text,
  isHabit: true,
  meant: (last) =>
    DIRECTIONS.filter(({ row, col }) => row === turn(last)[0] && col === turn(last)[1]),
  odds: ODDS,
  mustLose: [NEVER, 5],
});

const went = (...ways: Direction[]): Pattern => ({
  text: `went ${ways.map(({ name }) => name).join(' or ')}`,
  meant: () => ways,
  odds: ways.length === 1 ? ODDS : [2],
  mustLose: ways.length === 1 ? [NEVER, 2] : [2],
});

const MOVES: readonly Pattern[] = [
  ...DIRECTIONS.map((way) => went(way)),
  turned('went the same way again', ({ row, col }) => [row, col]),
  turned('turned back', ({ row, col }) => [-row, -col]),
  turned('turned right', ({ row, col }) => [col, -row]),
  turned('turned left', ({ row, col }) => [-col, row]),
];
/** Rounding a random fraction makes two of the four twice as likely as the others. */
const PAIRS = DIRECTIONS.flatMap((way, index) =>
  DIRECTIONS.slice(index + 1).map((other) => went(way, other)),
);
const STAYING: Pattern = { text: 'stayed put', odds: ODDS, mustLose: [NEVER] };

interface Bet {
  readonly odds: number;
  /** As a logarithm. */
  gain: number;
  isInDoubt: boolean;
}

interface Tally {
  readonly pattern: Pattern;
  readonly bets: readonly Bet[];
  seen: number;
  expected: number;
}

export class DiceTest {
  turns = 0;
  /** Every direction that has been taken. */
  readonly taken = new Set<Direction>();
  private readonly lastWays = new Map<unknown, Direction>();
  private readonly tallies: Tally[];

  /** `even` demands one even draw of four. `random` minds only a monster that never or always does something. */
  constructor(private readonly demand: 'even' | 'random') {
    const betsOn = ({ odds: all, mustLose, isHabit }: Pattern): Bet[] =>
      demand === 'even'
        ? all.map((odds) => ({ odds, gain: 0, isInDoubt: mustLose.includes(odds) }))
        : (isHabit ? [ALWAYS] : [NEVER, ALWAYS]).map((odds) => ({
            odds,
            gain: 0,
            isInDoubt: true,
          }));
    const patterns = demand === 'even' ? [...MOVES, ...PAIRS, STAYING] : MOVES;
    this.tallies = patterns.map((pattern) => ({
      pattern,
      bets: betsOn(pattern),
      seen: 0,
      expected: 0,
    }));
  }

  /** `open` are the directions that were not blocked. `run` tells apart the games whose draws are added in turns. */
  add(from: Square, to: Square, open: readonly Direction[], run?: unknown): void {
    const way = open.find((each) => sameSquare(neighbour(from, each), to));
    this.turns++;
    if (!way && this.demand === 'random') return;
    const faces: readonly Direction[] = this.demand === 'even' ? DIRECTIONS : open;
    const blocked = faces.filter((each) => !open.includes(each));
    const drawn = way ? [way] : blocked;
    const last = this.lastWays.get(run);
    for (const tally of this.tallies) {
      const { pattern, bets } = tally;
      if (pattern.isHabit && !last) continue;
      const meant = pattern.meant?.(last ?? DIRECTIONS[0]) ?? blocked;
      const shown = pattern.meant ? meant.filter((each) => open.includes(each)) : blocked;
      tally.seen += Number(way ? shown.includes(way) : !pattern.meant);
      tally.expected += shown.length / faces.length;
      for (const bet of bets) {
        const weightOf = (ways: readonly Direction[]): number =>
          ways.reduce((sum, each) => sum + (meant.includes(each) ? bet.odds : 1), 0) / ways.length;
        // No even draw leaves a monster where it is while nothing blocks it.
        const impossible = !pattern.meant && bet.odds > 1 ? ALWAYS : 1;
        bet.gain += Math.log(drawn.length > 0 ? weightOf(drawn) / weightOf(faces) : impossible);
        bet.isInDoubt &&= bet.gain > Math.log(MISSES);
      }
    }
    if (!way) return;
    this.lastWays.set(run, way);
    this.taken.add(way);
  }

  /** Whether the usual biases have all been ruled out. */
  get isFair(): boolean {
    return this.tallies.every(({ bets }) => bets.every(({ isInDoubt }) => !isInDoubt));
  }

  /** As in "went left 0 times in 90 turns, where…". Undefined while the draws may be fair. */
  get complaint(): string | undefined {
    const count = this.tallies.reduce((sum, { bets }) => sum + bets.length, 0);
    const best = ({ bets }: Tally): number => Math.max(...bets.map(({ gain }) => gain));
    const [worst] = this.tallies.toSorted((a, b) => best(b) - best(a));
    if (!worst || best(worst) < Math.log(count / FALSE_ALARMS)) return undefined;
    return `${worst.pattern.text} ${worst.seen} times in ${this.turns} turns, where even draws would give about ${Math.round(worst.expected)}`;
  }
}
