import { required } from '../../../basics/result.js';
import { indexOf, neighbours, squareAt, tileAt } from '../../../engine/grid.js';
import type { Floor } from '../floor.js';
import { TILE } from '../format.js';

/** A door, or a stretch of floor that can be crossed without opening one. */
export interface Area {
  readonly id: number;
  readonly isDoor: boolean;
  readonly neighbours: Set<Area>;
  keys: number;
  hasGoal: boolean;
  touchesTeleport: boolean;
  /** The fewest doors from here to a goal or a teleport, this one included. */
  doorsAhead: number;
}

export interface AreaMap {
  readonly areas: readonly Area[];
  readonly start: Area;
  readonly keyLimit: number;
}

/** A teleport is no way through, so it parts areas as a wall does. Without `teleports` it is only that. */
export function mapAreas(
  { terrain, start, goals, inhabited, keyLimit }: Floor,
  teleports: boolean,
): AreaMap {
  const areas: Area[] = [];
  const areaAt = new Map<number, Area>();
  for (const origin of inhabited) {
    const tile = tileAt(terrain, squareAt(terrain, origin));
    if (areaAt.has(origin) || tile === TILE.teleport) continue;
    const area: Area = {
      id: areas.length,
      isDoor: tile === TILE.door,
      neighbours: new Set(),
      keys: 0,
      hasGoal: false,
      touchesTeleport: false,
      doorsAhead: Infinity,
    };
    areas.push(area);
    areaAt.set(origin, area);
    const queue = [squareAt(terrain, origin)];
    for (const square of queue) {
      if (tileAt(terrain, square) === TILE.key) area.keys++;
      for (const next of neighbours(square)) {
        const nextTile = tileAt(terrain, next) ?? TILE.wall;
        if (nextTile === TILE.teleport) area.touchesTeleport = teleports;
        if (nextTile === TILE.teleport || nextTile === TILE.wall) continue;
        const known = areaAt.get(indexOf(terrain, next));
        if (known && known !== area) {
          known.neighbours.add(area);
          area.neighbours.add(known);
        } else if (!known && !area.isDoor && nextTile !== TILE.door) {
          areaAt.set(indexOf(terrain, next), area);
          queue.push(next);
        }
      }
    }
  }
  for (const goal of goals)
    required(areaAt.get(indexOf(terrain, goal)), "the goal's area").hasGoal = true;
  countDoorsAhead(areas);
  return {
    areas,
    keyLimit,
    start: required(areaAt.get(indexOf(terrain, start)), "the start's area"),
  };
}

function countDoorsAhead(areas: readonly Area[]): void {
  const queue = areas.filter((area) => area.hasGoal || area.touchesTeleport);
  for (const area of queue) area.doorsAhead = Number(area.isDoor);
  for (const area of queue) {
    for (const next of area.neighbours) {
      const doors = area.doorsAhead + Number(next.isDoor);
      if (doors >= next.doorsAhead) continue;
      next.doorsAhead = doors;
      queue.push(next);
    }
  }
}
