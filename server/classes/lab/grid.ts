import type { ChecklistRow } from '@mazecast/shared/protocol/checklists';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { HostClass } from '../host-class.js';
import {
  enrolledStudents,
  isPresent,
  type ClassState,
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
    const rows = enrolledStudents(state).flatMap((student) => rowOf(state, student));
    return (this.all = { type: 'checklists', rows, gone: [], isWhole: true });
  }

  changed(studentId: string): void {
    const { state } = this.liveClass;
    const student = state.students.get(studentId);
    if (!student?.checklist) return;
    this.all = undefined;
    const [rows, gone] = student.isRemoved ? [[], [studentId]] : [rowOf(state, student), []];
    this.liveClass.instructors.publish({ type: 'checklists', rows, gone, isWhole: false });
  }
}

function rowOf(state: ClassState, owner: Student): ChecklistRow[] {
  const { id: student, name, tokenHash, checklist } = owner;
  if (!checklist) return [];
  const { ruleset, at, runs, hasProblem, verdicts, failedRuns } = checklist;
  const released = tokenHash === null;
  const absent = !isPresent(state, owner);
  return [{ student, name, released, absent, ruleset, at, runs, hasProblem, verdicts, failedRuns }];
}
