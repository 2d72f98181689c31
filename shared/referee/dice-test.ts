// Tests a monster's draws by betting against the rules. If the rules hold, no bet can expect to gain, so
// the chance that one ever multiplies its stake by N is at most 1/N, whenever the test is stopped.
import { DIRECTIONS, neighbour, sameSquare, type Direction, type Square } from '../engine/grid.js';

/** Over all the bets together. The promise is one in a million, and this leaves room for other tests. */
const FALSE_ALARMS = 1e-7;

/** A way that a move can be described. It gives the direction meant, or undefined for staying put. */
interface Pattern {
  readonly text: string;
  readonly meant: (last: Direction) => Direction | undefined;
  /** Whether it depends on the move before. */
  readonly isHabit: boolean;
}

const turned = (text: string, turn: (last: Direction) => readonly [number, number]): Pattern => ({
  text,
  isHabit: true,
  meant: (last) =>
    DIRECTIONS.find(({ row, col }) => row === turn(last)[0] && col === turn(last)[1]),
});

const MOVES: readonly Pattern[] = [
  ...DIRECTIONS.map((way) => ({ text: `went ${way.name}`, meant: () => way, isHabit: false })),
  turned('went the same way again', ({ row, col }) => [row, col]),
  turned('turned back', ({ row, col }) => [-row, -col]),
  turned('turned right', ({ row, col }) => [col, -row]),
  turned('turned left', ({ row, col }) => [-col, row]),
];
const STAYING: Pattern = { text: 'stayed put', meant: () => undefined, isHabit: false };

interface Tally {
  readonly pattern: Pattern;
  /** Each bet says that the pattern is so many times likelier than it should be. */
  readonly odds: readonly number[];
  readonly gains: number[];
  seen: number;
  expected: number;
}

export class DiceTest {
  turns = 0;
  /** Every direction that has been taken. */
  readonly taken = new Set<Direction>();
  private last: Direction | undefined;
  private readonly tallies: Tally[];

  /** `even` demands one even draw of four. `random` minds only a monster that never or always does something. */
  constructor(private readonly demand: 'even' | 'random') {
    const oddsFor = ({ isHabit }: Pattern): number[] =>
      demand === 'even' ? [0.01, 0.5, 0.75, 1.4, 2, 5] : isHabit ? [1000] : [0.001, 1000];
    this.tallies = (demand === 'even' ? [...MOVES, STAYING] : MOVES).map((pattern) => {
      const odds = oddsFor(pattern);
      return { pattern, odds, gains: odds.map(() => 0), seen: 0, expected: 0 };
    });
  }

  /** `open` are the directions that were not blocked. */
  add(from: Square, to: Square, open: readonly Direction[]): void {
    const way = open.find((each) => sameSquare(neighbour(from, each), to));
    this.turns++;
    if (!way && this.demand === 'random') return;
    const sides = this.demand === 'even' ? DIRECTIONS.length : open.length;
    for (const tally of this.tallies) {
      if (tally.pattern.isHabit && !this.last) continue;
      const meant = tally.pattern.meant(this.last ?? DIRECTIONS[0]);
      const chance = (meant ? Number(open.includes(meant)) : sides - open.length) / sides;
      const isHit = meant === way;
      tally.seen += Number(isHit);
      tally.expected += chance;
      tally.odds.forEach((odds, bet) => {
        tally.gains[bet] =
          (tally.gains[bet] ?? 0) + Math.log((isHit ? odds : 1) / (1 - chance + odds * chance));
      });
    }
    this.last = way ?? this.last;
    if (way) this.taken.add(way);
  }

  /** As in "went left 0 times in 90 turns, where…". Undefined while the draws may be fair. */
  get complaint(): string | undefined {
    const bets = this.tallies.reduce((sum, { odds }) => sum + odds.length, 0);
    const best = ({ gains }: Tally): number => Math.max(...gains);
    const [worst] = this.tallies.toSorted((a, b) => best(b) - best(a));
    if (!worst || best(worst) < Math.log(bets / FALSE_ALARMS)) return undefined;
    return `${worst.pattern.text} ${worst.seen} times in ${this.turns} turns, where even draws would give about ${Math.round(worst.expected)}`;
  }
}
