import type { Budget } from '../../../engine/search.js';
import type { Area, AreaMap } from './areas.js';

export const NO_WAY = -1;

export interface Passage {
  /** The most keys with which the goal was reached, or `NO_WAY`. */
  readonly keys: number;
  /** False if the budget ran out, so that more may be possible. */
  readonly isSure: boolean;
}

interface Progress {
  readonly at: Area;
  readonly held: number;
  readonly opened: ReadonlySet<Area>;
  /** How many keys have been picked up in each area. */
  readonly taken: ReadonlyMap<Area, number>;
}

/**
 * Finds how many keys, up to `wanted`, can be brought to the floor's goal. Walking is free and can be
 * undone, so the only choices are which door to open next and where a teleport lands.
 */
export function bestPassage(
  { areas, start, keyLimit }: AreaMap,
  held: number,
  wanted: number,
  budget: Budget,
): Passage {
  const keysOnFloor = areas.reduce((sum, area) => sum + area.keys, 0);
  const enough = Math.min(wanted, held + keysOnFloor);
  const landings = areas
    .filter((area) => area.keys > 0 || area.hasGoal)
    .sort((a, b) => Number(a.hasGoal) - Number(b.hasGoal));
  const hasTeleports = areas.some((area) => area.touchesTeleport);
  const stack: Progress[] = [{ at: start, held, opened: new Set(), taken: new Map() }];
  const seen = new Set<string>();
  let best = NO_WAY;

  for (let popped; best < enough && (popped = stack.pop());) {
    const { within, doors, progress } = explore(popped, keyLimit);
    if (!budget.spend(10 * (within.size + doors.length + popped.taken.size)))
      return { keys: best, isSure: false };
    const reach = [...within];
    const signature = signatureOf(progress, reach);
    if (seen.has(signature)) continue;
    seen.add(signature);

    const canTeleport = reach.some((area) => area.touchesTeleport);
    const doorsAhead =
      reach.some((area) => area.hasGoal) || canTeleport
        ? 0
        : doors.reduce((least, door) => Math.min(least, door.doorsAhead), Infinity);
    if (doorsAhead === 0) best = Math.max(best, progress.held);
    const keysLeftAtBest = held + keysOnFloor - progress.opened.size - doorsAhead;
    if (keysLeftAtBest <= best) continue;

    const choices = progress.held > 0 ? worthOpening(doors, within, hasTeleports) : [];
    if (
      !budget.spend(
        choices.length * (progress.opened.size + 10) + (canTeleport ? landings.length : 0),
      )
    )
      return { keys: best, isSure: best >= enough };
    for (const door of choices)
      stack.push({
        ...progress,
        held: progress.held - 1,
        opened: new Set(progress.opened).add(door),
      });
    if (canTeleport)
      for (const at of landings) if (!within.has(at)) stack.push({ ...progress, at });
  }
  return { keys: best, isSure: true };
}

/** Walks all that is open from where the player is, picking up keys until their hands are full. */
function explore(
  before: Progress,
  keyLimit: number,
): { within: Set<Area>; doors: Area[]; progress: Progress } {
  const within = new Set([before.at]);
  const doors = new Set<Area>();
  const taken = new Map(before.taken);
  let { held } = before;
  for (const area of within) {
    const picked = Math.min(keyLimit - held, area.keys - (taken.get(area) ?? 0));
    if (picked > 0) taken.set(area, (taken.get(area) ?? 0) + picked);
    held += picked;
    for (const next of area.neighbours)
      (next.isDoor && !before.opened.has(next) ? doors : within).add(next);
  }
  return { within, doors: [...doors], progress: { ...before, held, taken } };
}

/** Which keys were taken matters only where the player cannot walk now. */
function signatureOf({ held, opened, taken }: Progress, reach: readonly Area[]): string {
  const within = new Set(reach);
  const here = reach.reduce((least, area) => Math.min(least, area.id), Infinity);
  const elsewhere = [...taken]
    .filter(([area]) => !within.has(area))
    .map(([area, count]) => `${area.id}:${count}`);
  return [here, held, [...opened].map((door) => door.id).sort(), elsewhere.sort()].join(' ');
}

/** The most promising last, since the search takes them from the end. */
function worthOpening(
  doors: readonly Area[],
  within: ReadonlySet<Area>,
  hasTeleports: boolean,
): Area[] {
  const beyond = (door: Area): Area[] => [...door.neighbours].filter((area) => !within.has(area));
  // The only way to a key pays for itself, so there is no need to try anything else first.
  const isVault = (area: Area): boolean => area.keys > 0 && area.neighbours.size === 1;
  const free = hasTeleports ? undefined : doors.find((door) => beyond(door).some(isVault));
  if (free) return [free];
  const cost = (door: Area): number =>
    beyond(door).some((area) => area.keys > 0) ? 0 : door.doorsAhead;
  return doors
    .filter((door) => door.touchesTeleport || beyond(door).length > 0)
    .sort((a, b) => cost(b) - cost(a));
}
