import {
  areAdjacent,
  DIRECTIONS,
  indexOf,
  sameSquare,
  squareAt,
  widthOf,
  type Square,
} from '../../engine/grid.js';
import { pick, type Dice } from '../../engine/random.js';
import { TILE } from './format.js';
import type { DungeonState } from './state.js';

export function stopsWombats(tile: string | undefined): boolean {
  return tile === undefined || tile === TILE.wall || tile === TILE.door || tile === TILE.start;
}

/** Used again and again, since making a typed array takes longer than a whole step on a small floor. */
let scratch = new Uint8Array(0);

/** 1 on each wombat's square, until the next call. A set would be slower on a floor that is full of them. */
function occupiedSquares({ terrain, wombats }: DungeonState): Uint8Array {
  const squares = terrain.length * widthOf(terrain);
  if (scratch.length < squares) scratch = new Uint8Array(squares);
  const occupied = scratch.fill(0, 0, squares);
  for (const wombat of wombats) occupied[indexOf(terrain, wombat)] = 1;
  return occupied;
}

/** One after another, so a wombat may take the square that an earlier one has just left. */
export function moveWombats(state: DungeonState, dice: Dice): Square[] {
  const { terrain } = state;
  const occupied = occupiedSquares(state);
  const width = widthOf(terrain);
  return state.wombats.map((wombat) => {
    const way = pick(dice, DIRECTIONS);
    const row = wombat.row + way.row;
    const col = wombat.col + way.col;
    if (occupied[row * width + col] || stopsWombats(terrain[row]?.[col])) return wombat;
    occupied[wombat.row * width + wombat.col] = 0;
    occupied[row * width + col] = 1;
    return { row, col };
  });
}

/** The squares that a teleport may choose, as indexes in reading order. Never empty: `E` is one. */
export function freeSquares(state: DungeonState): number[] {
  const occupied = occupiedSquares(state);
  const tiles = state.terrain.join('');
  const free: number[] = [];
  for (const index of state.floor.inhabited) {
    if (tiles[index] !== TILE.door && !occupied[index]) free.push(index);
  }
  return free;
}

export function placeNewWombat(state: DungeonState, dice: Dice): Square | undefined {
  const { terrain } = state;
  const spared = [indexOf(terrain, state.floor.start), indexOf(terrain, state.player)];
  const free = freeSquares(state).filter((index) => !spared.includes(index));
  return free.length === 0 ? undefined : squareAt(terrain, pick(dice, free));
}

export function isCaught({ dungeon, floor, player, wombats }: DungeonState): boolean {
  if (sameSquare(player, floor.start)) return false;
  return wombats.some(
    (wombat) => sameSquare(wombat, player) || areAdjacent(wombat, player, dungeon.diagonal),
  );
}
