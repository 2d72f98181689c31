import { widthOf } from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import type { TurnRules } from '@mazecast/shared/engine/ruleset';

const OTHER_FIELDS_BYTES = 400;
export const BYTES_PER_MONSTER = 22;

const known = new WeakMap<Level['floors'], number>();

/**
 * About the size of a level's largest first board, as JSON. A turn's CPU and a game's memory go with
 * it. It covers all floors, because one batch of moves can climb from the smallest to the largest.
 */
export function boardBytesOf({ floors }: Level, { guide }: TurnRules): number {
  let bytes = known.get(floors);
  if (bytes !== undefined) return bytes;
  const monsters = guide.tiles.flatMap(({ kind, symbols }) =>
    kind === 'monster' ? symbols.split('') : [],
  );
  const sizes = floors.map((rows) => {
    const text = rows.join('');
    const others = monsters.reduce((left, symbol) => left.replaceAll(symbol, ''), text);
    return rows.length * (widthOf(rows) + 3) + BYTES_PER_MONSTER * (text.length - others.length);
  });
  known.set(floors, (bytes = OTHER_FIELDS_BYTES + Math.max(...sizes)));
  return bytes;
}
