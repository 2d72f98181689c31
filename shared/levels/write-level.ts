import { widthOf } from '../engine/grid.js';
import type { Level } from '../engine/level.js';
import { rulesetOf } from '../games/rulesets.js';
import { fileNameOf } from './file-names.js';

/** A level as the plain files that a student would write. */
export function writeLevel(level: Level): { name: string; content: string }[] {
  const { format } = rulesetOf(level);
  return level.floors.map((rows, index) => {
    const header = format.hasFloors ? [`${rows.length} ${widthOf(rows)}`] : [];
    return { name: fileNameOf(format, index + 1), content: [...header, ...rows, ''].join('\n') };
  });
}
