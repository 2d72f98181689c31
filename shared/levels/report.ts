import type { Finding } from '../engine/level.js';
import { SEARCH_STEPS } from '../engine/search.js';
import type { Distance } from '../engine/search.js';
import type { LevelReport } from '../protocol/bodies.js';
import { rulesetOf } from '../games/rulesets.js';
import type { Problem } from './problem.js';
import type { LevelReading } from './read-level.js';

const UNKNOWN: Finding = {
  severity: 'warning',
  code: 'winnable-unknown',
  message:
    'It is unknown whether this level can be won: its doors and keys allow more orders than the search may try.',
  fix: 'Use fewer doors.',
};

/** The reader's warnings, and those on what is out of reach. */
export function judgeLevel(
  reading: LevelReading,
  steps = SEARCH_STEPS,
): { winnable: boolean | null; warnings: Problem[] } {
  const { level, warnings, boards } = reading;
  if (!level) return { winnable: null, warnings: [...warnings] };
  const { winnable, findings } = rulesetOf(level).judge(level, steps);
  const found = winnable === null ? [{ ...UNKNOWN, floor: 0 }] : findings;
  return {
    winnable,
    warnings: [
      ...warnings,
      ...found.flatMap((finding) => boards[finding.floor]?.locate(finding) ?? []),
    ],
  };
}

/** All that `mazecast check` says about a level. */
export function checkLevel(reading: LevelReading, steps = SEARCH_STEPS): LevelReport {
  const { level, ruleset, errors } = reading;
  const { winnable, warnings } = judgeLevel(reading, steps);
  const routes = level && rulesetOf(level).measure(level, steps);
  const known = (distance: Distance | undefined): number | null =>
    typeof distance === 'number' ? distance : null;
  const floors = (level?.floors ?? []).map((rows, index) => {
    const distance = routes?.floors[index];
    return { rows, shortest: known(distance), ...(distance === 'unknown' && { unknown: true }) };
  });
  return {
    ok: level !== undefined,
    ruleset,
    winnable,
    fewestMoves: known(routes?.level),
    floors,
    warnings,
    errors,
  };
}

export function describeReport({ winnable, fewestMoves, floors }: LevelReport): string {
  if (winnable !== true)
    return winnable === null ? 'unknown whether it can be won' : 'cannot be won';
  const total =
    fewestMoves === null
      ? 'can be won; the fewest moves are unknown'
      : `can be won in ${fewestMoves} ${fewestMoves === 1 ? 'move' : 'moves'}`;
  if (floors.length === 1 && floors[0]?.shortest === fewestMoves) return total;
  const each = floors.map(({ shortest, unknown }) =>
    unknown ? 'unknown' : (shortest ?? 'no way'),
  );
  return `${total} (each floor alone, without teleports: ${each.join(', ')})`;
}
