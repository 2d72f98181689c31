import { useEffect, useMemo, useState } from 'preact/hooks';
import { SEARCH_STEPS } from '@mazecast/shared/engine/search';
import { checkLevel, readLevel } from '@mazecast/shared/games/levels';
import type { LevelReport } from '@mazecast/shared/protocol/bodies';
import { gameSet } from '../games.js';
import type { Draft } from '../memory.js';
import type { Marked } from './text-field.js';

const TYPING_PAUSE_MS = 200;
/** The search shares its thread with the typing, so it gets less to spend than on the server. */
const STEPS = SEARCH_STEPS / 10;

/** Reads the draft on every key, and searches it in each pause. */
export function useCheck({ name, files }: Draft) {
  const reading = useMemo(() => readLevel(gameSet, name, files), [files]);
  const [searched, setSearched] = useState<{ reading: unknown; report: LevelReport }>();
  useEffect(() => {
    const timer = setTimeout(
      () => setSearched({ reading, report: checkLevel(gameSet, reading, STEPS) }),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [reading]);

  const report = searched?.reading === reading ? searched.report : undefined;
  const problems: Marked[] = [
    ...reading.errors.map((problem) => ({ ...problem, severity: 'error' as const })),
    ...(report ?? reading).warnings.map((problem) => ({
      ...problem,
      severity: 'warning' as const,
    })),
  ];
  return { reading, report, problems };
}
