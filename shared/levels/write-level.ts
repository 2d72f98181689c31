import { spelledRows } from '../engine/edition.js';
import { widthOf } from '../engine/grid.js';
import type { Level, LevelFormat } from '../engine/level.js';
import { fileNameOf } from './file-names.js';

export function writeFiles(format: LevelFormat, level: Level): { name: string; content: string }[] {
  return level.floors.map((rows, index) => {
    const header = format.hasFloors ? [`${rows.length} ${widthOf(rows)}`] : [];
    return {
      name: fileNameOf(format, index + 1),
      content: [...header, ...spelledRows(rows, format.spelling), ''].join('\n'),
    };
  });
}
