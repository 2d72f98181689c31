import type { Attempt, ClassEntry, ClassState, Student } from './class-state.js';
import { withFault, withHandIn, withNewestQueued, withVerdict } from './hand-in-state.js';
import { firstOfEachGame, merged } from './merging.js';
import { formsOf } from './name-forms.js';

const NO_FORMS = formsOf('');
const AT_EASE = { hand: undefined, reply: undefined };
/** Whoever claims the name next must not read a reply that was not for them. */
const RELEASED = { ...AT_EASE, tokenHash: null };

/** What one entry of a class's log does to its students. */
export function changeOfStudents(
  state: ClassState,
  entry: ClassEntry,
  isLoading: boolean,
): Partial<ClassState> {
  const editor = new StudentEditor(state, isLoading);
  const [lesson, order] = [state.lessons.length, state.version];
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
      return editor.changeEach(
        entry.student === null ? state.students.keys() : [entry.student],
        RELEASED,
      );
    case 'lesson':
      return editor.changeEach(state.students.keys(), entry.releasesNames ? RELEASED : AT_EASE);
    case 'merge':
      return editor.merge(entry.student, entry.into);
    case 'present':
      return editor.attend(entry.student, lesson, {});
    case 'hand': {
      if (!entry.isRaised) return editor.change(entry.student, { hand: undefined });
      const hand = { order, ...state.students.get(entry.student)?.hand, note: entry.note };
      return editor.attend(entry.student, lesson, { hand, reply: undefined });
    }
    case 'reply':
      return editor.change(entry.student, {
        hand: undefined,
        reply: entry.text === null ? undefined : { number: order, text: entry.text },
      });
    case 'remove':
      return editor.change(entry.student, {
        isRemoved: true,
        handIns: [],
        checklists: editor.find(entry.student).checklists.filter(({ handIn }) => !handIn),
      });
    case 'attempt':
      editor.changeAttempts(entry.student, (list) =>
        list.push({ ...entry.attempt, lesson, order }),
      );
      return editor.attend(entry.student, lesson, { isCasting: false });
    case 'cast':
      editor.changeAttempts(
        entry.student,
        (list) => list.push({ ...entry.attempt, lesson, order }),
        'casts',
      );
      return editor.attend(entry.student, lesson, { isCasting: true });
    case 'activity':
      return editor.change(entry.student, { isCasting: entry.isCasting });
    case 'checklist': {
      const { checklists, number = nextNumber(state) } = editor.find(entry.student);
      return editor.attend(entry.student, lesson, {
        checklists: firstOfEachGame([{ ...entry.checklist, lesson, order }, ...checklists]),
        number,
      });
    }
    case 'hand-in':
      return editor.attend(entry.student, lesson, {
        handIns: withHandIn(editor.find(entry.student).handIns, entry, { lesson, order }),
      });
    case 'verdict': {
      const { handIns, checklists, number = nextNumber(state) } = editor.find(entry.student);
      // A verdict belongs to the lesson in which its program was handed in.
      const { lesson: its = lesson, order: at = order } =
        handIns.find(({ id }) => id === entry.id) ?? {};
      const rows = entry.checklist ? [{ ...entry.checklist, lesson: its, order: at }] : [];
      return editor.change(entry.student, {
        handIns: withVerdict(handIns, entry.id, entry.verdict),
        checklists: firstOfEachGame([...rows, ...checklists]),
        number,
      });
    }
    case 'hand-in-fault':
      return editor.change(entry.student, {
        handIns: withFault(editor.find(entry.student).handIns, entry.id, entry.notBefore),
      });
    case 'run-again': {
      let change = {};
      for (const { id, handIns } of state.students.values())
        change = editor.change(id, { handIns: withNewestQueued(handIns, entry.ruleset) });
      return change;
    }
    case 'handover':
      return editor.changeAttempts(entry.student, (list) => {
        const last = list.pop() ?? { lesson, order };
        list.push({ ...entry.attempt, lesson: last.lesson, order: last.order });
      });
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

function nextNumber({ students }: ClassState): number {
  return 1 + Math.max(0, ...[...students.values()].map(({ number = 0 }) => number));
}

function named(name: string): Partial<Student> {
  return { name, forms: formsOf(name) };
}

/** Changes copies, unless the class is being loaded: copying for each of its entries would take seconds. */
class StudentEditor {
  private edited: Map<string, Student> | undefined;

  constructor(
    private readonly state: ClassState,
    private readonly inPlace: boolean,
  ) {}

  change(id: string, change: Partial<Student>): Pick<ClassState, 'students'> {
    const student = { ...this.find(id), ...change };
    const { students } = this.state;
    this.edited ??= this.inPlace ? (students as Map<string, Student>) : new Map(students);
    return { students: this.edited.set(student.id, student) };
  }

  changeEach(ids: Iterable<string>, change: Partial<Student>): Partial<ClassState> {
    let changed = {};
    for (const id of ids) changed = this.change(id, change);
    return changed;
  }

  merge(id: string, into: string): Pick<ClassState, 'students'> {
    const changed = this.change(into, merged(this.find(into), this.find(id)));
    this.edited?.delete(id);
    return changed;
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

  find(id: string): Student {
    const known = (this.edited ?? this.state.students).get(this.state.mergedInto.get(id) ?? id);
    return (
      known ?? {
        id,
        name: '',
        forms: NO_FORMS,
        tokenHash: null,
        isRemoved: false,
        attempts: [],
        casts: [],
        checklists: [],
        handIns: [],
        isCasting: false,
        lessons: [],
      }
    );
  }
}
