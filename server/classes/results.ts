import { stringify } from 'csv-stringify/sync';
import type { ClassResults } from '@mazecast/shared/protocol/class-bodies';
import { enrolledStudents } from './class-state.js';
import type { Student } from './class-state.js';
import type { HostClass } from './host-class.js';
import { compareScores } from './scores.js';
import type { Score } from './scores.js';

type Row = ClassResults['results'][number];

/** One row for each student and round, and outside rounds for each student and level. */
export async function resultsOf({ state, scores }: HostClass, shareUrl: string): Promise<Row[]> {
  const students = enrolledStudents(state).sort((a, b) => a.name.localeCompare(b.name));
  const rowOf = async (
    student: Student,
    score: Score,
    attempts: number,
    rank: number | null,
  ): Promise<Row> => {
    const { game, round, level, status, turns, seconds } = score;
    const replay = `${shareUrl}/${status === 'playing' ? 'watch' : 'replay'}/${game}`;
    return {
      student: student.name,
      game,
      round,
      level,
      attempts,
      status,
      turns,
      seconds,
      givenAway: await scores.givenAway(score),
      rank,
      replay,
    };
  };

  const rows: Row[] = [];
  for (const round of state.rounds) {
    for (const { student, score, rank } of await scores.ranking(students, round)) {
      rows.push(
        await rowOf(
          student,
          score,
          student.attempts.filter((attempt) => attempt.round === round.number).length,
          rank,
        ),
      );
    }
  }
  for (const student of students) {
    const own = await scores.of(student.attempts.filter((attempt) => attempt.round === null));
    for (const level of new Set(own.map((score) => score.level))) {
      const tries = own.filter((score) => score.level === level).sort(compareScores);
      if (tries[0]) rows.push(await rowOf(student, tries[0], tries.length, null));
    }
  }
  return rows;
}

const COLUMNS: Record<string, (row: Row) => string | number | null> = {
  student: (row) => row.student,
  round: (row) => row.round,
  level: (row) => row.level,
  attempts: (row) => row.attempts,
  outcome: (row) => (row.status === 'playing' ? 'unfinished' : row.status),
  turns: (row) => row.turns,
  'time (s)': (row) => row.seconds,
  replay: (row) => row.replay,
  rank: (row) => row.rank,
  'chance given away': (row) => row.givenAway,
};

/** Excel needs the byte-order mark to see UTF-8, and would run a cell that begins like a formula. */
export function asCsv(rows: readonly Row[]): string {
  const cells = rows.map((row) => Object.values(COLUMNS).map((read) => read(row)));
  return stringify([Object.keys(COLUMNS), ...cells], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[;\t\n]/,
  });
}
