import type { Attendee, ChecklistRow, MonitoredClass, StudentTile } from '../../sdk/index.js';
import { byName, inPlaces } from './order.js';

export interface Person {
  readonly student: string;
  readonly name: string;
}

/** Each student of a class is in one of the three lists. */
export interface People {
  readonly players: readonly StudentTile[];
  /** Those who have only sent a checklist. */
  readonly reporters: readonly ChecklistRow[];
  readonly attendees: readonly Attendee[];
  /** The ids of those whose program could not be played. */
  readonly unbuilt: ReadonlySet<string>;
  /** By id: each raised hand's place in the queue. */
  readonly hands: ReadonlyMap<string, number>;
}

export function peopleIn(room: MonitoredClass, order: readonly string[] = []): People {
  const players = inPlaces(room.students, order);
  const playing = new Set(players.map(({ student }) => student));
  const attendees = room.attendees.filter(({ student }) => !playing.has(student));
  const listed = new Set([...playing, ...attendees.map(({ student }) => student)]);
  const broken = room.checklists.filter(
    (row) => row.hasProblem && !row.castSince && !row.absent && !row.released,
  );
  return {
    players,
    reporters: room.checklists.filter(({ student }) => !listed.has(student)),
    attendees,
    unbuilt: new Set(broken.map(({ student }) => student)),
    hands: new Map(room.hands.map(({ student }, index) => [student, index + 1])),
  };
}

export function everybodyIn({ players, reporters, attendees }: People) {
  return [...players, ...reporters, ...attendees].sort(byName);
}

export function countToHelp({ players, attendees, unbuilt, hands }: People): number {
  const stuck = [
    ...players.filter(({ help }) => help),
    ...attendees.filter(({ damaged, absent, released }) => damaged && !absent && !released),
  ];
  return new Set([...unbuilt, ...hands.keys(), ...stuck.map(({ student }) => student)]).size;
}

/** Accents, case and the order of words do not matter. */
export function named(query: string): (person: Person) => boolean {
  const plain = (text: string): string =>
    text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain(query).split(/\s+/);
  return ({ name }) => words.every((word) => plain(name).includes(word));
}
