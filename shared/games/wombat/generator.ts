import { required } from '../../basics/result.js';
import type { Difficulty, LevelGenerator, LevelSpec, Size } from '../../engine/generator.js';
import { sameSquare, type Square } from '../../engine/grid.js';
import { pick, type Dice } from '../../engine/random.js';
import { Canvas, cellsAround, spanningTree, type Cell } from '../../levels/canvas.js';
import { TILE } from './format.js';

const RECIPES: Record<Difficulty, { doors: number; roomsPerWombat: number; hasTeleport: boolean }> =
  {
    easy: { doors: 1, roomsPerWombat: 24, hasTeleport: false },
    normal: { doors: 2, roomsPerWombat: 12, hasTeleport: true },
    hard: { doors: 3, roomsPerWombat: 4, hasTeleport: true },
  };

export const dungeonGenerator: LevelGenerator = {
  usual: { rows: 13, cols: 22, floors: 3 },
  smallest: { rows: 7, cols: 9 },
  draw: (spec, dice) =>
    Array.from({ length: spec.floors }, (_, index) =>
      drawFloor(spec, index === spec.floors - 1, dice),
    ),
};

/** A grid of rooms, each at least three squares across. */
class Rooms {
  readonly canvas: Canvas;
  readonly grid: Size;
  private readonly walls: { readonly row: number[]; readonly col: number[] };

  constructor(
    size: Size,
    private readonly dice: Dice,
  ) {
    this.grid = {
      rows: Math.floor((size.rows - 1) / 5),
      cols: Math.max(2, Math.floor((size.cols - 1) / 6)),
    };
    const spread = (rooms: number, length: number): number[] =>
      Array.from({ length: rooms + 1 }, (_, index) => Math.round((index * (length - 1)) / rooms));
    this.walls = { row: spread(this.grid.rows, size.rows), col: spread(this.grid.cols, size.cols) };
    const [wallRows, wallCols] = [new Set(this.walls.row), new Set(this.walls.col)];
    this.canvas = new Canvas(size, (row, col) =>
      wallRows.has(row) || wallCols.has(col) ? TILE.wall : TILE.floor,
    );
  }

  join(a: Square, b: Square, tile: string): void {
    const place = (axis: 'row' | 'col'): number =>
      a[axis] === b[axis] ? this.inside(a, axis, 0) : this.wall(axis, Math.max(a[axis], b[axis]));
    // An open way gets up to three gaps, so that one wombat seldom bars it.
    for (let gap = 0; gap < (tile === TILE.door ? 1 : 3); gap++)
      this.canvas.put({ row: place('row'), col: place('col') }, tile);
  }

  /** `margin` keeps the tile that far from the walls, so that it blocks no doorway. */
  furnish(room: Square, tile: string, margin = 0): void {
    for (;;) {
      const square = {
        row: this.inside(room, 'row', margin),
        col: this.inside(room, 'col', margin),
      };
      if (this.canvas.at(square) === TILE.floor) return this.canvas.put(square, tile);
    }
  }

  private inside(room: Square, axis: 'row' | 'col', margin: number): number {
    const first = this.wall(axis, room[axis]) + 1 + margin;
    return first + this.dice.below(this.wall(axis, room[axis] + 1) - margin - first);
  }

  private wall(axis: 'row' | 'col', index: number): number {
    return required(this.walls[axis][index], 'a wall of the room');
  }
}

/** Doors cut the one way to the goal into zones. Each zone holds the key to the next. */
function drawFloor(spec: LevelSpec, isLast: boolean, dice: Dice): string[] {
  const recipe = RECIPES[spec.difficulty];
  const rooms = new Rooms(spec, dice);
  const first = { row: dice.below(rooms.grid.rows), col: 0 };
  const cells = spanningTree(rooms.grid, first, dice);
  const last = cells.reduce((deepest, cell) => (cell.depth > deepest.depth ? cell : deepest));
  const zones = connect(rooms, cells, lockedRooms(last, recipe.doors));

  // Behind every door, so that it is no way round them and strands nobody.
  if (recipe.hasTeleport) rooms.furnish(pick(dice, zones.at(-1) ?? []), TILE.teleport, 1);
  rooms.furnish(first, TILE.start);
  rooms.furnish(last, isLast ? TILE.exit : TILE.ladder);
  for (const zone of zones.slice(0, -1))
    rooms.furnish(pick(dice, zone.slice(Math.floor(zone.length / 2))), TILE.key);
  cells.slice(1).forEach((room, index) => {
    if (index % recipe.roomsPerWombat === 0) rooms.furnish(room, TILE.wombat);
    if (dice.below(3) === 0) rooms.furnish(room, TILE.apple);
  });
  return rooms.canvas.rows;
}

/** The rooms on the way to `last` that are entered by a door, evenly spaced. */
function lockedRooms(last: Cell, wanted: number): Set<Cell> {
  const doors = Math.min(wanted, last.depth);
  const depths = Array.from({ length: doors }, (_, index) =>
    Math.ceil(((index + 1) * last.depth) / (doors + 0.5)),
  );
  const locked = new Set<Cell>();
  for (let room: Cell | undefined = last; room; room = room.parent)
    if (depths.includes(room.depth)) locked.add(room);
  return locked;
}

/** Opens the tree's passages, and all others within each zone to dodge through. Returns the zones. */
function connect(rooms: Rooms, cells: readonly Cell[], locked: ReadonlySet<Cell>): Cell[][] {
  const zones: Cell[][] = [];
  const zoneOf = new Map<number, number>();
  const numberOf = ({ row, col }: Square): number => row * rooms.grid.cols + col;
  for (const cell of cells) {
    const zone = cell.parent
      ? (zoneOf.get(numberOf(cell.parent)) ?? 0) + Number(locked.has(cell))
      : 0;
    if (cell.parent) rooms.join(cell, cell.parent, locked.has(cell) ? TILE.door : TILE.floor);
    for (const other of cellsAround(cell, rooms.grid)) {
      if (zoneOf.get(numberOf(other)) === zone && !(cell.parent && sameSquare(other, cell.parent)))
        rooms.join(cell, other, TILE.floor);
    }
    zoneOf.set(numberOf(cell), zone);
    (zones[zone] ??= []).push(cell);
  }
  return zones;
}
