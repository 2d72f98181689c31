import type { ClassResults } from '@mazecast/shared/protocol/class-results';
import { studentsByName, type ClassState } from '../state/class-state.js';

/**
 * For each round, the students who have no game in it, and for each lesson that had no round, those who did
 * nothing in it. A round or a lesson that nobody took part in has no absences.
 */
export function* absencesIn(
  state: ClassState,
  results: ClassResults['results'],
): Generator<ClassResults['absences']> {
  const students = studentsByName(state);
  const [roundDates, lessonDates] = [new Map<number | null, string>(), new Map<number, string>()];
  for (const { round, lesson, date } of results) {
    if (date <= (roundDates.get(round) ?? date)) roundDates.set(round, date);
    if (date <= (lessonDates.get(lesson) ?? date)) lessonDates.set(lesson, date);
  }
  for (const [index, begunAt] of state.lessons.entries()) {
    const lesson = index + 1;
    const rounds = state.rounds.filter(
      (each) => each.lesson === lesson && roundDates.has(each.number),
    );
    for (const { number: round, level } of rounds) {
      const date = roundDates.get(round) ?? null;
      yield students
        .filter(({ attempts }) => !attempts.some((attempt) => attempt.round === round))
        .map(({ name: student }) => ({ student, lesson, round, level: level.name, date }));
    }
    if (rounds.length > 0) continue;
    const away = students.filter(({ lessons }) => !lessons.includes(lesson));
    const date = lessonDates.get(lesson) ?? (begunAt ? new Date(begunAt).toISOString() : null);
    yield away.length === students.length
      ? []
      : away.map(({ name: student }) => ({ student, lesson, round: null, level: null, date }));
  }
}
