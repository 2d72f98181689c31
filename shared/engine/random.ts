import { sha256 } from '@noble/hashes/sha2';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { required } from '../basics/result.js';

/** The generator's 128 bits, as four 32-bit words. */
export type RandomState = readonly number[];

/** The rules' only source of chance. */
export interface Dice {
  /** A whole number from 0 up to, not including, `count`; each equally likely. */
  below(count: number): number;
}

/** Hashing lets any text be a seed, and lets a long one fill the whole state. */
export function seedState(seed: string): RandomState {
  const digest = sha256(new TextEncoder().encode(seed));
  const words = new DataView(digest.buffer, digest.byteOffset);
  return [0, 4, 8, 12].map((offset) => words.getInt32(offset));
}

export class Random implements Dice {
  private readonly generator;

  constructor(state: RandomState) {
    this.generator = xoroshiro128plusFromState(state);
  }

  static fromSeed(seed: string): Random {
    return new Random(seedState(seed));
  }

  /**
   * Uses the high bits of each draw. The lowest bits of xoroshiro128+ are linear in its state, so
   * taking a remainder would let a spectator solve for the future from the monsters' moves.
   */
  below(count: number): number {
    const bucket = Math.floor(2 ** 32 / count);
    for (;;) {
      const drawn = Math.floor((this.generator.next() >>> 0) / bucket);
      if (drawn < count) return drawn;
    }
  }

  get state(): RandomState {
    return this.generator.getState();
  }
}

export function pick<Item>(dice: Dice, items: readonly Item[]): Item {
  if (items.length === 0) throw new Error('There is nothing to pick from.');
  return required(items[dice.below(items.length)], 'a draw within the list');
}

export function shuffled<Item>(dice: Dice, items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, order: dice.below(2 ** 30) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
