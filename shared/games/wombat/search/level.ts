import { findTiles } from '../../../engine/grid.js';
import type { Level } from '../../../engine/level.js';
import type { Chosen } from '../../../engine/options.js';
import { Budget, outOfReach } from '../../../engine/search.js';
import type { Distance, Routes, Winnability } from '../../../engine/search.js';
import { prepareFloor, type Floor } from '../floor.js';
import { TILE } from '../format.js';
import { dungeonOptionsIn } from '../options.js';
import { mapAreas, type AreaMap } from './areas.js';
import { bestPassage, NO_WAY } from './doors.js';
import { fewestMoves, type MovesByKeys } from './moves.js';

interface Stage {
  readonly floor: Floor;
  readonly map: AreaMap;
  /** More keys than this are of no use further up. */
  readonly wanted: number;
}

const GAVE_UP: Winnability = {
  winnable: null,
  findings: [
    {
      floor: 0,
      severity: 'warning',
      code: 'winnable-unknown',
      message:
        'It is unknown whether this level can be won: its doors and keys allow more orders than the search may try.',
      fix: 'Use fewer doors.',
    },
  ],
};

function stagesOf({ floors }: Level, options: Chosen): Stage[] {
  const { keyLimit } = dungeonOptionsIn(options);
  const doors = floors.map((rows) => findTiles(rows, TILE.door).length);
  return floors.map((rows, index) => {
    const floor = prepareFloor(rows, index === floors.length - 1, keyLimit);
    const doorsAbove = doors.slice(index + 1).reduce((sum, count) => sum + count, 0);
    return { floor, map: mapAreas(floor, true), wanted: Math.min(keyLimit, doorsAbove) };
  });
}

/** More keys never hurt, so each floor is left with as many as can be had. */
export function judgeDungeon(level: Level, steps: number, options: Chosen = {}): Winnability {
  const stages = stagesOf(level, options);
  let [keys, isSure] = [0, true];
  for (const [index, { floor, map, wanted }] of stages.entries()) {
    const passage = bestPassage(map, keys, wanted, new Budget(steps / stages.length));
    isSure &&= passage.isSure;
    keys = passage.keys;
    if (keys !== NO_WAY) continue;

    const goal = index === stages.length - 1 ? 'exit' : 'ladder';
    const lead = `the ${goal} on floor ${index + 1} is out of reach`;
    const doors = map.start.doorsAhead;
    if (doors === Infinity)
      return outOfReach(
        index,
        floor.goals[0],
        `${lead}, walled off from the start.`,
        'Open a wall on the way.',
      );
    if (!isSure) return GAVE_UP;
    const cause = `${lead}. It lies behind ${doors === 1 ? 'a locked door' : `${doors} locked doors`}, and too few keys can be had in time.`;
    return outOfReach(index, floor.goals[0], cause, 'Add a key ahead of a door, or remove a door.');
  }
  return { winnable: true, findings: [] };
}

export function measureDungeon(level: Level, steps: number, options: Chosen = {}): Routes {
  const stages = stagesOf(level, options);
  // Each floor gets its share, so that one hard floor leaves the others their answers.
  const budget = (): Budget => new Budget(steps / stages.length);
  return {
    floors: stages.map(({ floor }) => measureFloor(floor, budget())),
    level: measureClimb(stages, budget),
  };
}

function measureFloor(floor: Floor, budget: Budget): Distance {
  // Counting moves is slow to find that there is no way, so the quicker search is asked first.
  const passage = bestPassage(mapAreas(floor, false), 0, 0, budget);
  if (passage.keys === NO_WAY) return passage.isSure ? null : 'unknown';
  const arrivals = fewestMoves(floor, new Map([[0, 0]]), { teleports: false, carry: 0 }, budget);
  return arrivals ? Math.min(...arrivals.values()) : 'unknown';
}

function measureClimb(stages: readonly Stage[], newBudget: () => Budget): Distance {
  let starts: MovesByKeys = new Map([[0, 0]]);
  for (const { floor, map, wanted } of stages) {
    const budget = newBudget();
    const passage = bestPassage(map, Math.max(...starts.keys()), wanted, budget);
    if (!passage.isSure) return 'unknown';
    if (passage.keys === NO_WAY) return null;
    const arrivals = fewestMoves(
      floor,
      starts,
      { teleports: true, carry: Math.min(wanted, passage.keys) },
      budget,
    );
    if (!arrivals) return 'unknown';
    // Climbing is a move too.
    starts = new Map([...arrivals].map(([keys, moves]) => [keys, moves + 1]));
  }
  return Math.min(...starts.values()) - 1;
}
