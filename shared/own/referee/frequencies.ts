// Tests whether things happen as often as the rules say, though their chances differ from turn to turn.
import { counted } from '../../basics/text.js';
import {
  directionOf,
  findTiles,
  neighbour,
  neighbours,
  sameSquare,
  widthOf,
  DIRECTIONS,
  type Square,
} from '../../engine/grid.js';
import { chanceOf, type Outcome } from '../outcomes.js';
import type { Held, Rules } from '../rules.js';
import type { OwnBelief } from './judge.js';

/** Each is a rival to the rules, under which one thing has so many times its odds. */
const TILTS = [0, 0.25, 0.5, 0.7, 1.4, 2, 4, 50];
const MOST_THINGS = 300;
/** A correct program gives any rival this lead, at any time, less than once in a million runs. */
const DECISIVE = Math.log(1e6 * MOST_THINGS * TILTS.length);
/** And this one less than once in a thousand. */
const DOUBTFUL = DECISIVE - Math.log(1000);
/** With this lead a rival is worth more turns, and so far behind it is worth none. */
const NOTABLE = 3;
const CERTAIN = 1 - 1e-9;

interface Count {
  chances: number;
  seen: number;
  due: number;
  /** For each tilt: the logarithm of how much better it explains the turns than the rules do. */
  leads: number[];
}

const leadOf = ({ leads }: Count): number => Math.max(...leads);

export class Frequencies {
  turns = 0;
  private readonly counts = new Map<string, Count>();

  constructor(private readonly rules: Rules) {}

  /** As a sentence, once there is no doubt. */
  get complaint(): string | undefined {
    return this.worstWithLead(DECISIVE);
  }

  /** The same, where it is too unlikely for a pass. */
  get doubt(): string | undefined {
    return this.worstWithLead(DOUBTFUL);
  }

  /** Whether something looks amiss, though not yet beyond doubt. */
  get isSuspect(): boolean {
    return [...this.counts.values()].some((count) => leadOf(count) > NOTABLE);
  }

  hasCounted(kind: string): boolean {
    return this.counts.has(this.wordsFor(kind));
  }

  /** Whether this event has been seen often enough to rule out every rival. */
  hasCleared(kind: string): boolean {
    const count = this.counts.get(this.wordsFor(kind));
    return count !== undefined && leadOf(count) < -NOTABLE;
  }

  add({ before, outcomes, fitting }: NonNullable<OwnBelief['last']>, key: string): void {
    if (outcomes.length === 1) return;
    this.turns++;
    // Programs treat the four moves alike, and each other command in a branch of its own.
    const withKey = (thing: string): string[] =>
      directionOf(key) ? [thing] : [thing, `after the key "${key}" ${thing}`];
    const things = new Map(
      outcomes.map((each) => [each, this.thingsIn(before, each).flatMap(withKey)]),
    );
    for (const thing of new Set([...things.values()].flat())) {
      const has = (each: Outcome): boolean => things.get(each)?.includes(thing) === true;
      const [due, seen] = [
        chanceOf(outcomes, has) / chanceOf(outcomes),
        chanceOf(fitting, has) / chanceOf(fitting),
      ];
      if (due > CERTAIN || (this.counts.size === MOST_THINGS && !this.counts.has(thing))) continue;
      const count = this.counts.get(thing) ?? {
        chances: 0,
        seen: 0,
        due: 0,
        leads: TILTS.map(() => 0),
      };
      this.counts.set(thing, {
        chances: count.chances + 1,
        seen: count.seen + seen,
        due: count.due + due,
        leads: TILTS.map(
          (tilt, at) =>
            (count.leads[at] ?? 0) + Math.log((1 + (tilt - 1) * seen) / (1 + (tilt - 1) * due)),
        ),
      });
    }
  }

  private worstWithLead(least: number): string | undefined {
    const [[thing, count] = []] = [...this.counts].sort(([, a], [, b]) => leadOf(b) - leadOf(a));
    if (!count || leadOf(count) < least) return undefined;
    return `In ${count.chances} turns on which it was left to chance, ${thing ?? ''} ${Math.round(count.seen)} times. By the rules, that would be about ${Math.round(count.due)}.`;
  }

  private wordsFor(kind: string): string {
    return `"${kind}" happened`;
  }

  /** All that can be told of a turn from its board and its numbers, each in words that "3 times" can follow. */
  private thingsIn(before: Held, { held: { rows, info }, kinds }: Outcome): string[] {
    const moved = this.rules.guide.tiles.flatMap(({ symbols, name }) => {
      const [were, are] = [findTiles(before.rows, symbols), findTiles(rows, symbols)];
      const lacks =
        (some: readonly Square[]) =>
        (square: Square): boolean =>
          !some.some((each) => sameSquare(each, square));
      const [gone, come] = [were.filter(lacks(are)), are.filter(lacks(were))];
      if (come.length === 0) return gone.length === 0 ? `no ${name} came or went` : [];
      return come.flatMap((square) => {
        const way = DIRECTIONS.find((each) =>
          gone.some((from) => sameSquare(neighbour(from, each), square)),
        );
        if (way) return `a ${name} went ${way.name}`;
        const halves = [
          2 * square.row < rows.length ? 'upper' : 'lower',
          2 * square.col < widthOf(rows) ? 'left' : 'right',
        ];
        const beside = neighbours(square).filter((each) => !lacks(were)(each)).length;
        return [
          `a ${name} appeared`,
          `a ${name} appeared beside ${counted(beside, 'other')}`,
          ...halves.map((half) => `a ${name} appeared in the ${half} half`),
        ];
      });
    });
    const changed = Object.entries(info).flatMap(([label, value]) => {
      const earlier = before.info[label];
      return typeof value === 'number' && typeof earlier === 'number'
        ? `"${label}" changed by ${value - earlier}`
        : [];
    });
    return [...kinds.map((kind) => this.wordsFor(kind)), ...moved, ...changed];
  }
}
