import { counted } from '../basics/text.js';
import { spelledRows } from '../engine/edition.js';
import type { Rows } from '../engine/grid.js';
import type { Ruleset } from '../engine/ruleset.js';
import { SEARCH_STEPS, type Distance } from '../engine/search.js';
import type { Problem } from './problem.js';
import type { LevelReading } from './read-level.js';

/** All that `mazecast check` says about a level. Null stands for what is unknown or impossible. */
export interface Report {
  ok: boolean;
  ruleset: string | null;
  winnable: boolean | null;
  fewestMoves: number | null;
  floors: { rows: Rows; shortest: number | null; unknown?: boolean | undefined }[];
  warnings: readonly Problem[];
  errors: readonly Problem[];
}

/** The reader's warnings, and those on what is out of reach. */
export function judgeReading(
  ruleset: Ruleset | undefined,
  { level, warnings, boards }: LevelReading,
  steps = SEARCH_STEPS,
): Pick<Report, 'winnable' | 'warnings'> {
  const { winnable = null, findings = [] } = (level && ruleset?.judge?.(level, steps)) ?? {};
  const found = findings.flatMap((finding) => boards[finding.floor]?.locate(finding) ?? []);
  return { winnable, warnings: [...warnings, ...found] };
}

export function reportOn(
  ruleset: Ruleset | undefined,
  reading: LevelReading,
  steps = SEARCH_STEPS,
): Report {
  const { level, errors } = reading;
  const { winnable, warnings } = judgeReading(ruleset, reading, steps);
  const routes = level && ruleset?.measure?.(level, steps);
  const known = (distance: Distance | undefined): number | null =>
    typeof distance === 'number' ? distance : null;
  const floors = (level?.floors ?? []).map((rows, index) => {
    const distance = routes ? routes.floors[index] : 'unknown';
    return {
      rows: spelledRows(rows, ruleset?.format.spelling),
      shortest: known(distance),
      ...(distance === 'unknown' && { unknown: true }),
    };
  });
  return {
    ok: level !== undefined,
    ruleset: reading.ruleset,
    winnable,
    fewestMoves: known(routes?.level),
    floors,
    warnings,
    errors,
  };
}

export function describeReport({ winnable, fewestMoves, floors }: Report): string {
  if (winnable !== true)
    return winnable === null ? 'unknown whether it can be won' : 'cannot be won';
  const total =
    fewestMoves === null
      ? 'can be won; the fewest moves are unknown'
      : `can be won in ${counted(fewestMoves, 'move')}`;
  if (floors.length === 1 && floors[0]?.shortest === fewestMoves) return total;
  const needy = floors.flatMap(({ shortest, unknown }, at) =>
    shortest === null && !unknown ? at + 1 : [],
  );
  if (needy.length > 0)
    return `${total} (a teleport or a key from below is needed on floor ${needy.join(', ')})`;
  const each = floors.map(({ shortest }) => shortest ?? 'unknown').join(', ');
  return `${total} (with no teleport and no key from below, the floors would take ${each})`;
}
