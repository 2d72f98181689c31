// Finds a board among other text, by sliding the level's walls over it.
import { oncePer } from '../basics/once.js';
import { findTiles, widthOf, type Rows, type Square } from '../engine/grid.js';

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

type Steps = Pick<Layout, 'colStep' | 'rowStep'>;

/** A floor's squares, sorted once, since it is tried in thousands of places. */
interface Stencil {
  readonly walls: readonly Square[];
  readonly others: readonly Square[];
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

export function cellsAt(grid: Grid, place: Place, steps: Steps): string[][] {
  return place.floor.map((line, row) =>
    line.split('').map((_, col) => glyphAt(grid, place, steps, { row, col })),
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
  const fits = floors
    .flatMap((floor) => fitting(grid, placesFor(grid, floor, layout), walls, layout))
    .sort((a, b) => a.place.top - b.place.top);
  for (const { place, fit } of fits) {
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
  const bestOn = (line: number, floor: Rows) => {
    const places = placesFor(grid.slice(line, line + 1), floor.slice(0, 1), layout).map(
      ({ left }) => ({ floor, top: line, left }),
    );
    return fitting(grid, places, walls, layout).sort((a, b) => b.fit - a.fit)[0];
  };
  const overhangs = floors.flatMap((floor) => {
    const head = bestOn(top, floor.slice(0, 1));
    const body = head?.place.left ? bestOn(top + layout.rowStep, floor.slice(1)) : undefined;
    return head && body
      ? [{ columns: head.place.left - body.place.left, fit: head.fit + body.fit }]
      : [];
  });
  return Math.max(0, overhangs.sort((a, b) => b.fit - a.fit)[0]?.columns ?? 0);
}

/** Tries the handout's walls first, and then any glyphs that lie as the walls do. */
export function findLayout(grid: Grid, floor: Rows, walls: string): Layout | undefined {
  const isUsual = (glyph: string): boolean => walls.includes(glyph) || BOX_DRAWING.test(glyph);
  const [stencil, empties] = [stencilOf(floor, walls), findTiles(floor, ' ')];
  const floorGlyph = (lines: Grid, place: Place, steps: Steps): string =>
    commonest(empties.map((square) => glyphAt(lines, place, steps, square)));
  for (const steps of STEPS) {
    const usual = { ...steps, floor: ' ', isWall: isUsual };
    const place = findPlace(grid, [floor], walls, usual);
    if (place) return { ...usual, floor: floorGlyph(grid, place, steps) };
  }
  const tail = grid.slice(-100);
  const found = STEPS.flatMap((steps) =>
    placesFor(tail, floor, steps).flatMap((place) => {
      if ((tail[place.top]?.[place.left] ?? ' ') === ' ') return [];
      const own = new Set<string>();
      for (const square of stencil.walls) {
        const glyph = glyphAt(tail, place, steps, square);
        // One of them may still turn out to be the floor's.
        if (glyph !== ' ' && own.add(glyph).size > walls.length + 1) return [];
      }
      const empty = floorGlyph(tail, place, steps);
      own.delete(empty);
      const layout = { ...steps, floor: empty, isWall: (glyph: string) => own.has(glyph) };
      return own.size > walls.length ? [] : [{ layout, fit: fitOf(tail, place, stencil, layout) }];
    }),
  );
  return found.filter(({ fit }) => fit >= LEAST_FIT).sort((a, b) => b.fit - a.fit)[0]?.layout;
}

function placesFor(grid: Grid, floor: Rows, { colStep, rowStep }: Steps): Place[] {
  const places: Place[] = [];
  for (let top = 0; top + (floor.length - 1) * rowStep < grid.length; top++) {
    const spare = (grid[top]?.length ?? 0) - 1 - (widthOf(floor) - 1) * colStep;
    for (let left = 0; left <= Math.min(spare, MOST_MARGIN); left++)
      places.push({ floor, top, left });
  }
  return places;
}

/** By the letters of the walls. */
const stencilsOf = oncePer<Rows, Map<string, Stencil>>(() => new Map());

function stencilOf(floor: Rows, walls: string): Stencil {
  const known = stencilsOf(floor).get(walls);
  if (known) return known;
  const stencil = { walls: [] as Square[], others: [] as Square[] };
  stencilsOf(floor).set(walls, stencil);
  floor.forEach((line, row) => {
    for (let col = 0; col < line.length; col++)
      (walls.includes(line.charAt(col)) ? stencil.walls : stencil.others).push({ row, col });
  });
  return stencil;
}

/** The places must all be of one floor. */
function fitting(
  grid: Grid,
  places: readonly Place[],
  walls: string,
  layout: Layout,
): { place: Place; fit: number }[] {
  const [first] = places;
  if (!first) return [];
  const stencil = stencilOf(first.floor, walls);
  return places
    .map((place) => ({ place, fit: fitOf(grid, place, stencil, layout) }))
    .filter(({ fit }) => fit >= LEAST_FIT);
}

/**
 * The share of the walls that are drawn as walls, or of the other squares that are not, whichever is less.
 * It is 0 as soon as it cannot reach `LEAST_FIT`, which keeps a search through pages of other text quick.
 */
function fitOf(grid: Grid, place: Place, { walls, others }: Stencil, layout: Layout): number {
  const share = (squares: readonly Square[], isWall: boolean): number => {
    let right = squares.length;
    for (const square of squares) {
      if (layout.isWall(glyphAt(grid, place, layout, square)) === isWall) continue;
      if (--right / squares.length < LEAST_FIT) return 0;
    }
    return squares.length === 0 ? 1 : right / squares.length;
  };
  const wallShare = walls.length === 0 ? 0 : share(walls, true);
  return wallShare === 0 ? 0 : Math.min(wallShare, share(others, false));
}

function glyphAt(grid: Grid, { top, left }: Place, steps: Steps, { row, col }: Square): string {
  return grid[top + row * steps.rowStep]?.[left + col * steps.colStep] || ' ';
}

function commonest(glyphs: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const glyph of glyphs) counts.set(glyph, (counts.get(glyph) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? ' ';
}
