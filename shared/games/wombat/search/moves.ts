import { findTiles, indexOf, widthOf } from '../../../engine/grid.js';
import { distancesFrom, UNREACHABLE } from '../../../engine/paths.js';
import type { Budget } from '../../../engine/search.js';
import type { Floor } from '../floor.js';
import { TILE } from '../format.js';

/** Moves made so far, by the number of keys held. */
export type MovesByKeys = ReadonlyMap<number, number>;

/** The floor with certain keys picked up and doors opened. */
interface Layer {
  readonly keys: number;
  readonly used: readonly number[];
  readonly doorsLeft: number;
  readonly visited: Uint8Array;
  readonly after: Map<number, Layer>;
  teleportedAt: number;
}

export interface RouteOptions {
  readonly teleports: boolean;
  /** The search goes on until the goal has been reached with this many keys. */
  readonly carry: number;
}

/** An A* search for the fewest moves to a floor's goal. Undefined if the budget runs out. */
export function fewestMoves(
  floor: Floor,
  starts: MovesByKeys,
  { teleports, carry }: RouteOptions,
  budget: Budget,
): MovesByKeys | undefined {
  const { terrain } = floor;
  const [tiles, width] = [terrain.join(''), widthOf(terrain)];
  const goals = new Set(floor.goals.map((goal) => indexOf(terrain, goal)));
  const ends = [...floor.goals, ...(teleports ? findTiles(terrain, TILE.teleport) : [])];
  const estimates = distancesFrom(
    terrain,
    ends,
    (tile) => tile !== TILE.wall && tile !== TILE.teleport,
  );
  const layers = new Layers(tiles, floor.keyLimit, carry, budget);
  const buckets: ({ layers: Layer[]; squares: number[] } | undefined)[] = [];

  const enter = (from: Layer, square: number, moves: number): void => {
    const estimate = estimates[square] ?? UNREACHABLE;
    const layer = estimate === UNREACHABLE ? undefined : layers.onEntering(from, square);
    if (!layer || layer.visited[square]) return;
    const bucket = (buckets[moves + estimate] ??= { layers: [], squares: [] });
    bucket.layers.push(layer);
    bucket.squares.push(square);
  };
  const step = (layer: Layer, square: number, moves: number): void => {
    if (tiles[square] !== TILE.teleport) return enter(layer, square, moves);
    if (!teleports || moves >= layer.teleportedAt) return;
    layer.teleportedAt = moves;
    for (const landing of floor.inhabited) {
      if (budget.spend(1) && tiles[landing] !== TILE.door && tiles[landing] !== TILE.teleport)
        enter(layer, landing, moves);
    }
  };

  const arrivals = new Map<number, number>();
  for (const [keys, moves] of starts)
    enter(layers.first(keys), indexOf(terrain, floor.start), moves);
  for (let total = 0; total < buckets.length; total++) {
    const bucket = buckets[total];
    for (let layer; (layer = bucket?.layers.pop());) {
      const square = bucket?.squares.pop() ?? 0;
      if (!budget.spend(1)) return undefined;
      if (layer.visited[square]) continue;
      layer.visited[square] = 1;
      const moves = total - (estimates[square] ?? 0);
      if (goals.has(square) && !arrivals.has(layer.keys)) arrivals.set(layer.keys, moves);
      if (goals.has(square) && layer.keys >= carry) return arrivals;
      step(layer, square - width, moves + 1);
      step(layer, square + width, moves + 1);
      if (square % width > 0) step(layer, square - 1, moves + 1);
      if (square % width < width - 1) step(layer, square + 1, moves + 1);
    }
  }
  return budget.spend(0) ? arrivals : undefined;
}

class Layers {
  private readonly known = new Map<string, Layer>();

  constructor(
    private readonly tiles: string,
    private readonly keyLimit: number,
    private readonly carry: number,
    private readonly budget: Budget,
  ) {}

  first(keys: number): Layer {
    return this.layer(keys, [], this.tiles.split(TILE.door).length - 1);
  }

  /** Undefined where a locked door bars the way, or the budget has run out. */
  onEntering(from: Layer, square: number): Layer | undefined {
    const tile = this.tiles[square];
    if (tile !== TILE.key && tile !== TILE.door) return from;
    const known = from.after.get(square);
    if (known) return known;
    if (!this.budget.spend(from.used.length)) return undefined;
    // Keys beyond any use are left out, or a heap of them would multiply the layers.
    const hasEnough = from.keys >= Math.min(this.keyLimit, from.doorsLeft + this.carry);
    if (from.used.includes(square) || (tile === TILE.key && hasEnough)) return from;
    if (tile === TILE.door && from.keys === 0) return undefined;
    const used = [...from.used, square].sort((a, b) => a - b);
    const next =
      tile === TILE.key
        ? this.layer(from.keys + 1, used, from.doorsLeft)
        : this.layer(from.keys - 1, used, from.doorsLeft - 1);
    from.after.set(square, next);
    return next;
  }

  private layer(keys: number, used: readonly number[], doorsLeft: number): Layer {
    const name = `${keys} ${used.join()}`;
    let layer = this.known.get(name);
    if (!layer) {
      this.budget.spend(100 + this.tiles.length / 8);
      layer = {
        keys,
        used,
        doorsLeft,
        visited: new Uint8Array(this.tiles.length),
        after: new Map(),
        teleportedAt: Infinity,
      };
      this.known.set(name, layer);
    }
    return layer;
  }
}
