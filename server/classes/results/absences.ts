import type { ClassResults } from '@mazecast/shared/protocol/class-bodies';
import type { Pacer } from '../../basics/pacer.js';
import { studentsByName } from '../state/class-state.js';
import type { ClassState } from '../state/class-state.js';

/**
 * The students who have no game in a round, and those who did nothing in a lesson that had no round. A
 * round or a lesson that nobody took part in has no absences.
 */
export async function absencesIn(
  state: ClassState,
  results: ClassResults['results'],
  pacer: Pacer,
): Promise<ClassResults['absences']> {
  const students = studentsByName(state);
  const [roundDates, lessonDates] = [new Map<number | null, string>(), new Map<number, string>()];
  for (const { round, lesson, date } of results) {
    if (date <= (roundDates.get(round) ?? date)) roundDates.set(round, date);
    if (date <= (lessonDates.get(lesson) ?? date)) lessonDates.set(lesson, date);
  }
  const roundsPlayed = new Map<string, Set<number | null>>();
  for (const { id, attempts } of students) {
    roundsPlayed.set(id, new Set(attempts.map(({ round }) => round)));
    await pacer.pause();
  }

  const absences: ClassResults['absences'] = [];
  for (const [index, begunAt] of state.lessons.entries()) {
    const lesson = index + 1;
    const rounds = state.rounds.filter(
      (each) => each.lesson === lesson && roundDates.has(each.number),
    );
    for (const { number: round, level } of rounds) {
      const date = roundDates.get(round) ?? null;
      for (const { name: student } of students.filter(
        ({ id }) => !roundsPlayed.get(id)?.has(round),
      ))
        absences.push({ student, lesson, round, level: level.name, date });
      await pacer.pause();
    }
    const away = students.filter(({ lessons }) => !lessons.includes(lesson));
    if (rounds.length > 0 || away.length === students.length) continue;
    const date = lessonDates.get(lesson) ?? (begunAt ? new Date(begunAt).toISOString() : null);
    for (const { name: student } of away)
      absences.push({ student, lesson, round: null, level: null, date });
    await pacer.pause();
  }
  return absences;
}
