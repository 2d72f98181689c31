import type { Attempt, ClassEntry, ClassState, Student } from './class-state.js';
import { formsOf } from './name-forms.js';

const NO_FORMS = formsOf('');

/** What one entry of a class's log does to its students. */
export function changeOfStudents(
  state: ClassState,
  entry: ClassEntry,
  isLoading: boolean,
): Partial<ClassState> {
  const editor = new StudentEditor(state.students, isLoading);
  const lesson = state.lessons.length;
  switch (entry.type) {
    case 'student':
      return editor.change(entry.student, {
        ...named(entry.name),
        tokenHash: entry.tokenHash,
        namedAt: entry.at,
      });
    case 'rename':
      return editor.change(entry.student, named(entry.name));
    case 'release':
      return editor.release(entry.student === null ? state.students.keys() : [entry.student]);
    case 'lesson':
      return editor.release(entry.releasesNames ? state.students.keys() : []);
    case 'remove':
      return editor.change(entry.student, { isRemoved: true });
    case 'attempt':
      editor.changeAttempts(entry.student, (list) => list.push({ ...entry.attempt, lesson }));
      return editor.attend(entry.student, lesson, { isCasting: false });
    case 'cast':
      editor.changeAttempts(
        entry.student,
        (list) => list.push({ ...entry.attempt, lesson }),
        'casts',
      );
      return editor.attend(entry.student, lesson, { isCasting: true });
    case 'activity':
      return editor.change(entry.student, { isCasting: entry.isCasting });
    case 'checklist':
      return editor.attend(entry.student, lesson, { checklist: entry.checklist });
    case 'handover':
      return editor.changeAttempts(entry.student, (list) =>
        list.splice(-1, 1, { ...entry.attempt, lesson: list.at(-1)?.lesson ?? lesson }),
      );
    case 'outcomes': {
      let change = {};
      // One that has no date is worked out again from its game.
      const dated = entry.outcomes.filter((each) => Object.hasOwn(each, 'startedAt'));
      for (const { student, game, ...outcome } of dated) {
        change = editor.changeAttempts(student, (attempts) => {
          const index = attempts.findLastIndex((attempt) => attempt.game === game);
          if (attempts[index]) attempts[index] = { ...attempts[index], outcome };
        });
      }
      return change;
    }
    default:
      return {};
  }
}

function named(name: string): Partial<Student> {
  return { name, forms: formsOf(name) };
}

/** Changes copies, unless the class is being loaded: copying for each of its entries would take seconds. */
class StudentEditor {
  private edited: Map<string, Student> | undefined;

  constructor(
    private readonly students: ClassState['students'],
    private readonly inPlace: boolean,
  ) {}

  change(id: string, change: Partial<Student>): Pick<ClassState, 'students'> {
    const student = { ...this.find(id), ...change };
    this.edited ??= this.inPlace ? (this.students as Map<string, Student>) : new Map(this.students);
    return { students: this.edited.set(id, student) };
  }

  release(ids: Iterable<string>): Partial<ClassState> {
    let change = {};
    for (const id of ids) change = this.change(id, { tokenHash: null });
    return change;
  }

  attend(id: string, lesson: number, change: Partial<Student>): Pick<ClassState, 'students'> {
    const { lessons } = this.find(id);
    return this.change(id, {
      ...change,
      lessons: lessons.at(-1) === lesson ? lessons : [...lessons, lesson],
    });
  }

  changeAttempts(
    id: string,
    edit: (attempts: Attempt[]) => unknown,
    list: 'attempts' | 'casts' = 'attempts',
  ): Pick<ClassState, 'students'> {
    const before = this.find(id)[list];
    const attempts = this.inPlace ? (before as Attempt[]) : [...before];
    edit(attempts);
    return this.change(id, { [list]: attempts });
  }

  private find(id: string): Student {
    const known = (this.edited ?? this.students).get(id);
    return (
      known ?? {
        id,
        name: '',
        forms: NO_FORMS,
        tokenHash: null,
        isRemoved: false,
        attempts: [],
        casts: [],
        isCasting: false,
        lessons: [],
      }
    );
  }
}
