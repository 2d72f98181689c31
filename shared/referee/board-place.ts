// Finds a board among other text, by sliding the level's walls over it.
import { widthOf } from '../engine/grid.js';
import type { Rows } from '../engine/grid.js';

/** Lines of text, cut into the terminal's columns. */
type Grid = readonly (readonly string[])[];

/** How a program draws any board. */
export interface Layout {
  /** Columns and lines from one square to the next. */
  readonly colStep: number;
  readonly rowStep: number;
  /** The glyph of an empty square. */
  readonly floor: string;
  isWall(glyph: string): boolean;
}

export interface Place {
  readonly floor: Rows;
  readonly top: number;
  readonly left: number;
}

/** So much of the walls, and of the rest, must fit. A faulty program may have walked through some. */
const LEAST_FIT = 0.85;
const STEPS = [1, 2, 3, 4].flatMap((colStep) => [1, 2].map((rowStep) => ({ colStep, rowStep })));
const MOST_MARGIN = 100;
const BOX_DRAWING = /[\u2500-\u259f]/;
const WIDE = /\p{Emoji_Presentation}|\ufe0f|[\u3000-\u9fff\uff01-\uff60]/u;

/** A wide character, such as an emoji, is followed by an empty column. */
export function columnsOf(line: string): string[] {
  if (/^[ -~]*$/.test(line)) return line.split('');
  // eslint-disable-next-line mazecast/oldest-browsers -- only a terminal's output is read, never in the page
  return [...new Intl.Segmenter().segment(line.replaceAll('\t', ' '))].flatMap(({ segment }) =>
    WIDE.test(segment) ? [segment, ''] : [segment],
  );
}

export function cellsAt(
  grid: Grid,
  { floor, top, left }: Place,
  steps: Pick<Layout, 'colStep' | 'rowStep'>,
): string[][] {
  return floor.map((line, row) =>
    Array.from(
      line,
      (_, col) => grid[top + row * steps.rowStep]?.[left + col * steps.colStep] || ' ',
    ),
  );
}

/** The last board in the text. Where floors are alike, it is the one that fits best. */
export function findPlace(
  grid: Grid,
  floors: readonly Rows[],
  walls: string,
  layout: Layout,
): Place | undefined {
  let best: { place: Place; fit: number } | undefined;
  const places = floors
    .flatMap((floor) => placesFor(grid, floor, layout))
    .sort((a, b) => a.top - b.top);
  for (const place of places) {
    const fit = fitOf(grid, place, walls, layout);
    if (fit < LEAST_FIT) continue;
    const isBelow =
      best && place.top > best.place.top + (best.place.floor.length - 1) * layout.rowStep;
    if (!best || isBelow || fit > best.fit) best = { place, fit };
  }
  return best?.place;
}

/** How many columns stand in front of a board's top row on line `top`, and not in front of its other rows. */
export function findOverhang(
  grid: Grid,
  top: number,
  floors: readonly Rows[],
  walls: string,
  layout: Layout,
): number {
  const bestOn = (line: number, floor: Rows) =>
    placesFor(grid.slice(line, line + 1), floor.slice(0, 1), layout)
      .map(({ left }) => ({ left, fit: fitOf(grid, { floor, top: line, left }, walls, layout) }))
      .filter(({ fit }) => fit >= LEAST_FIT)
      .sort((a, b) => b.fit - a.fit)[0];
  const overhangs = floors.flatMap((floor) => {
    const head = bestOn(top, floor.slice(0, 1));
    const body = head?.left ? bestOn(top + layout.rowStep, floor.slice(1)) : undefined;
    return head && body ? [{ columns: head.left - body.left, fit: head.fit + body.fit }] : [];
  });
  return Math.max(0, overhangs.sort((a, b) => b.fit - a.fit)[0]?.columns ?? 0);
}

/** Tries the handout's walls first, and then any glyphs that lie as the walls do. */
export function findLayout(grid: Grid, floor: Rows, walls: string): Layout | undefined {
  const isUsual = (glyph: string): boolean => walls.includes(glyph) || BOX_DRAWING.test(glyph);
  for (const steps of STEPS) {
    const usual = { ...steps, floor: ' ', isWall: isUsual };
    const place = findPlace(grid, [floor], walls, usual);
    if (place)
      return { ...usual, floor: commonest(glyphsOn(grid, place, steps, (tile) => tile === ' ')) };
  }
  const tail = grid.slice(-100);
  const found = STEPS.flatMap((steps) =>
    placesFor(tail, floor, steps).flatMap((place) => {
      if ((tail[place.top]?.[place.left] ?? ' ') === ' ') return [];
      const empty = commonest(glyphsOn(tail, place, steps, (tile) => tile === ' '));
      const drawn = glyphsOn(tail, place, steps, (tile) => walls.includes(tile));
      const own = new Set(drawn.filter((glyph) => glyph !== empty && glyph !== ' '));
      const layout = { ...steps, floor: empty, isWall: (glyph: string) => own.has(glyph) };
      return own.size > walls.length ? [] : [{ layout, fit: fitOf(tail, place, walls, layout) }];
    }),
  );
  return found.filter(({ fit }) => fit >= LEAST_FIT).sort((a, b) => b.fit - a.fit)[0]?.layout;
}

function placesFor(
  grid: Grid,
  floor: Rows,
  { colStep, rowStep }: Pick<Layout, 'colStep' | 'rowStep'>,
): Place[] {
  const places: Place[] = [];
  for (let top = 0; top + (floor.length - 1) * rowStep < grid.length; top++) {
    const spare = (grid[top]?.length ?? 0) - 1 - (widthOf(floor) - 1) * colStep;
    for (let left = 0; left <= Math.min(spare, MOST_MARGIN); left++)
      places.push({ floor, top, left });
  }
  return places;
}

/** The share of the walls that are drawn as walls, or of the other squares that are not, whichever is less. */
function fitOf(grid: Grid, { floor, top, left }: Place, walls: string, layout: Layout): number {
  let [wallCount, wallsDrawn, otherCount, othersDrawn] = [0, 0, 0, 0];
  floor.forEach((line, row) => {
    const columns = grid[top + row * layout.rowStep] ?? [];
    for (let col = 0; col < line.length; col++) {
      const isDrawnAsWall = layout.isWall(columns[left + col * layout.colStep] || ' ');
      if (walls.includes(line.charAt(col)))
        [wallCount, wallsDrawn] = [wallCount + 1, wallsDrawn + Number(isDrawnAsWall)];
      else [otherCount, othersDrawn] = [otherCount + 1, othersDrawn + Number(!isDrawnAsWall)];
    }
  });
  const share = (drawn: number, count: number): number => (count === 0 ? 1 : drawn / count);
  return Math.min(wallsDrawn / Math.max(1, wallCount), share(othersDrawn, otherCount));
}

function glyphsOn(
  grid: Grid,
  place: Place,
  steps: Pick<Layout, 'colStep' | 'rowStep'>,
  isWanted: (tile: string) => boolean,
): string[] {
  return cellsAt(grid, place, steps).flatMap((line, row) =>
    line.filter((_, col) => isWanted(place.floor[row]?.[col] ?? '')),
  );
}

function commonest(glyphs: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const glyph of glyphs) counts.set(glyph, (counts.get(glyph) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? ' ';
}
