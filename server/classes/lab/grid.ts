import type { ChecklistRow } from '@mazecast/shared/protocol/checklists';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { HostClass } from '../host-class.js';
import {
  enrolledStudents,
  isPresent,
  type ClassState,
  type KeptChecklist,
  type Student,
} from '../state/class-state.js';

/** Tells instructors of the students' checklists. */
export class Grid {
  /** The same object until a row changes, so that it is encoded once. */
  private all: Message<'checklists'> | undefined;

  constructor(private readonly liveClass: Pick<HostClass, 'state' | 'instructors'>) {}

  /** Nothing, while no student has sent one. */
  snapshot(): Message<'checklists'>[] {
    const all = this.all ?? this.whole();
    return all.rows.length > 0 ? [all] : [];
  }

  whole(): Message<'checklists'> {
    const { state } = this.liveClass;
    const rows = rowsOf(state, enrolledStudents(state));
    return (this.all = { type: 'checklists', ...rows, gone: [], isWhole: true });
  }

  changed(studentId: string): void {
    const { state } = this.liveClass;
    const student = state.students.get(studentId);
    // A number shows that they have had a row, which went when they were removed.
    if (student?.number === undefined) return;
    this.all = undefined;
    const [kept, gone] = student.isRemoved ? [[], [studentId]] : [[student], []];
    const rows = rowsOf(state, kept);
    this.liveClass.instructors.publish({ type: 'checklists', ...rows, gone, isWhole: false });
  }
}

/** Its files do not run as this game, and do as another. */
function isForWrongGame(row: KeptChecklist, handIns: Student['handIns']): boolean {
  const { files } = handIns.find(({ id }) => id === row.handIn) ?? {};
  return (
    row.hasProblem &&
    handIns.some(
      (each) =>
        each.ruleset !== row.ruleset &&
        files &&
        each.files?.hash === files.hash &&
        each.verdict?.hasProblem === false,
    )
  );
}

/** Clients keep one of the `rows` for each student, so those of other games go apart. */
function rowsOf(state: ClassState, students: readonly Student[]) {
  const byStudent = students.map((owner) => {
    const { id: student, name, number, tokenHash, checklists, casts, handIns } = owner;
    const [released, absent] = [tokenHash === null, !isPresent(state, owner)];
    return checklists
      .filter((row) => !isForWrongGame(row, handIns))
      .map(
        ({
          ruleset,
          at,
          lesson,
          order,
          runs,
          hasProblem,
          verdicts,
          failedRuns,
          handIn,
          course,
        }): ChecklistRow => ({
          ...{ student, name, number, released, absent },
          ...{ ruleset, at, lesson, runs, hasProblem, verdicts, failedRuns },
          castSince: (casts.at(-1)?.order ?? 0) > order,
          ...(handIn && { handIn, isStale: course !== state.courses.get(ruleset)?.number }),
          ...(handIns.some((each) => each.ruleset === ruleset && each.waiting) && {
            isWaiting: true,
          }),
        }),
      );
  });
  return {
    rows: byStudent.flatMap((rows) => rows.slice(0, 1)),
    otherRows: byStudent.flatMap((rows) => rows.slice(1)),
  };
}
