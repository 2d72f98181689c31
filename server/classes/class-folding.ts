import type { Folding } from '../store/journal.js';
import { looksOf, NO_CLASS } from './class-state.js';
import type { Attempt, ClassEntry, ClassState, Student } from './class-state.js';

export const classFolding: Folding<ClassState, ClassEntry> = {
  missing: NO_CLASS,

  open(first) {
    if (first.type !== 'created') throw new Error(`A class's log begins with "${first.type}".`);
    return {
      version: 1,
      name: first.name,
      keyHash: first.keyHash,
      settings: {
        paused: false,
        locked: false,
        watching: true,
        audience: true,
        odds: 'instructor',
      },
      students: new Map(),
      rounds: [],
      restoresWatching: false,
      unpausedAt: 0,
      announcement: null,
      spotlight: null,
      courses: new Map(),
      isDeleted: false,
    };
  },

  fold(state, entry, isLoading = false) {
    const change = changeOfStudents(state, entry, isLoading) ?? changeOfClass(state, entry);
    return { ...state, ...change, version: state.version + 1 };
  },
};

function changeOfStudents(
  state: ClassState,
  entry: ClassEntry,
  isLoading: boolean,
): Partial<ClassState> | undefined {
  const editor = new StudentEditor(state.students, isLoading);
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
      return editor.change(entry.student, { tokenHash: null });
    case 'remove': {
      const spotlight = state.spotlight === entry.student ? null : state.spotlight;
      return { ...editor.change(entry.student, { isRemoved: true }), spotlight };
    }
    case 'attempt':
      editor.changeAttempts(entry.student, (attempts) => attempts.push(entry.attempt));
      return editor.change(entry.student, { isCasting: false });
    case 'cast':
      editor.changeAttempts(entry.student, (casts) => casts.push(entry.attempt), 'casts');
      return editor.change(entry.student, { isCasting: true });
    case 'checklist':
      return editor.change(entry.student, { checklist: entry.checklist });
    case 'handover':
      return editor.changeAttempts(entry.student, (attempts) =>
        attempts.splice(-1, 1, entry.attempt),
      );
    case 'outcomes': {
      let change = {};
      for (const { student, game, ...outcome } of entry.outcomes) {
        change = editor.changeAttempts(student, (attempts) => {
          const index = attempts.findLastIndex((attempt) => attempt.game === game);
          if (attempts[index]) attempts[index] = { ...attempts[index], outcome };
        });
      }
      return change;
    }
    default:
      return undefined;
  }
}

function named(name: string): Partial<Student> {
  return { name, looks: looksOf(name) };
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
        looks: '',
        tokenHash: null,
        isRemoved: false,
        attempts: [],
        casts: [],
        isCasting: false,
      }
    );
  }
}

function changeOfClass(state: ClassState, entry: ClassEntry): Partial<ClassState> {
  switch (entry.type) {
    case 'set':
      return {
        settings: { ...state.settings, ...entry.settings },
        restoresWatching: state.restoresWatching && entry.settings.watching === undefined,
        unpausedAt: entry.settings.paused === false ? entry.at : state.unpausedAt,
      };
    case 'start-round': {
      const { rounds, settings } = withRoundEnded(state);
      // Under a shared seed, watching one game shows where the monsters will go in all of them.
      const hides = entry.plan.seed !== undefined && settings.watching;
      return {
        rounds: [...rounds, { ...entry.plan, number: rounds.length + 1, isOpen: true }],
        settings: { ...settings, watching: settings.watching && !hides },
        restoresWatching: hides,
        spotlight: null,
      };
    }
    case 'end-round':
      return withRoundEnded(state);
    case 'announce':
      return {
        announcement: entry.text === null ? null : { number: state.version, text: entry.text },
      };
    case 'spotlight':
      return { spotlight: entry.student };
    case 'course': {
      const courses = new Map(state.courses);
      if (entry.course) courses.set(entry.ruleset, entry.course);
      else courses.delete(entry.ruleset);
      return { courses };
    }
    case 'deleted':
      return { isDeleted: true };
    default:
      return {};
  }
}

function withRoundEnded({
  rounds,
  settings,
  restoresWatching,
}: ClassState): Pick<ClassState, 'rounds' | 'settings' | 'restoresWatching'> {
  const latest = rounds.at(-1);
  return {
    rounds: latest ? rounds.with(-1, { ...latest, isOpen: false }) : [],
    settings: { ...settings, watching: settings.watching || restoresWatching },
    restoresWatching: false,
  };
}
