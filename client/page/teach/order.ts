import type { StudentTile } from '../../sdk/index.js';

type Compare = (a: StudentTile, b: StudentTile) => number;

export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name.localeCompare(b.name, undefined, { numeric: true });

export const SORTS: Record<string, Compare> = {
  'Needs help': (a, b) => Number(b.help !== null) - Number(a.help !== null) || byName(a, b),
  Name: byName,
  Progress: (a, b) => b.progress - a.progress || byName(a, b),
};

/** Tiles keep the places that the last sort gave them, and newcomers go to the end. */
export function inPlaces(
  students: readonly StudentTile[],
  order: readonly string[],
): StudentTile[] {
  const places = new Map(order.map((student, place) => [student, place]));
  return students.toSorted(
    (a, b) => (places.get(a.student) ?? order.length) - (places.get(b.student) ?? order.length),
  );
}
