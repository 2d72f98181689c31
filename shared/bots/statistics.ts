/** A 95% confidence interval. */
export type Interval = readonly [low: number, high: number];

const Z = 1.959964;
/** Student's t, for 1 to 4 degrees of freedom. Above that, a series in Z is right to 0.2%. */
const SMALL_T = [12.706, 4.303, 3.182, 2.776];

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return meanOf(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

/** Wilson's, which stays honest with few games and at 0% and 100%. */
export function rateInterval(wins: number, games: number): Interval {
  const middle = (wins + Z ** 2 / 2) / (games + Z ** 2);
  const half = (Z * Math.sqrt((wins * (games - wins)) / games + Z ** 2 / 4)) / (games + Z ** 2);
  return [wins === 0 ? 0 : middle - half, wins === games ? 1 : middle + half];
}

/** For values that cannot be negative. One value alone gives none. */
export function meanInterval(values: readonly number[]): Interval | undefined {
  const freedom = values.length - 1;
  if (freedom < 1) return undefined;
  const mean = meanOf(values);
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / freedom;
  const t =
    SMALL_T[freedom - 1] ?? Z + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.556 / freedom ** 3;
  const half = t * Math.sqrt(variance / values.length);
  return [Math.max(0, mean - half), mean + half];
}
