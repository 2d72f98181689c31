import { accept, refuse, type Result } from '../basics/result.js';
import type { LevelGenerator, LevelSpec } from '../engine/generator.js';
import { LEVEL_LIMITS, type Level } from '../engine/level.js';
import { Random } from '../engine/random.js';
import type { Ruleset } from '../engine/ruleset.js';

const LEAST_WIN_CHANCE = 0.9;

export interface LevelOrder extends Partial<LevelSpec> {
  readonly ruleset: string;
  readonly seed: string;
  readonly name?: string;
}

/** `inHaste` passes over levels that are slow to prove fair, so it may give another level for the same seed. */
export function generateFor(
  ruleset: Ruleset,
  order: LevelOrder,
  inHaste = false,
): Result<Level, 'bad-options'> {
  const { generator } = ruleset;
  if (!generator) return refuse('bad-options', `${ruleset.guide.title} has no random levels.`);
  const { usual } = generator;
  const {
    rows = usual.rows,
    cols = usual.cols,
    floors = usual.floors,
    difficulty = 'normal',
  } = order;
  const spec = { rows, cols, floors, difficulty };
  const fault = findFault(ruleset, generator, spec);
  if (fault) return refuse('bad-options', fault);

  // The prefix keeps these draws apart from those of a game that is given the same seed.
  const dice = Random.fromSeed(`level ${order.seed}`);
  const name = order.name ?? `random-${ruleset.id}`;
  for (;;) {
    const level = { name, ruleset: ruleset.id, floors: generator.draw(spec, dice) };
    if (isFair(ruleset, level, inHaste)) return accept(level);
  }
}

/** A level too large to solve is the generator's own responsibility. */
function isFair(ruleset: Ruleset, level: Level, inHaste: boolean): boolean {
  const { odds } = ruleset;
  const start = odds && ruleset.start(level, { floors: level.floors.length });
  if (!odds?.canSolve(start) || odds.proves?.(start, LEAST_WIN_CHANCE)) return true;
  if (inHaste && odds.proves) return false;
  return odds.chance(odds.solve(start, LEAST_WIN_CHANCE), start) >= LEAST_WIN_CHANCE;
}

function findFault(
  { guide, format }: Ruleset,
  { smallest }: LevelGenerator,
  { rows, cols, floors }: LevelSpec,
): string | undefined {
  const within = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  if (
    !within(rows, smallest.rows, LEVEL_LIMITS.rows) ||
    !within(cols, smallest.cols, LEVEL_LIMITS.cols)
  ) {
    return `The size must be from ${smallest.rows}x${smallest.cols} to ${LEVEL_LIMITS.rows}x${LEVEL_LIMITS.cols}, rows first.`;
  }
  if (!format.hasFloors && floors !== 1) return `${guide.title} has only one floor.`;
  if (!within(floors, 1, LEVEL_LIMITS.floors))
    return `There can be 1 to ${LEVEL_LIMITS.floors} floors.`;
  const bytes = floors * (rows * (cols + 1) + `${rows} ${cols}\n`.length);
  return bytes > LEVEL_LIMITS.bytes
    ? 'That level would be larger than 1 MiB, the limit.'
    : undefined;
}
