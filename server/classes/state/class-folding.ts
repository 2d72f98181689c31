import { deriveSecret } from '../../basics/secrets.js';
import type { Folding } from '../../store/journal.js';
import {
  isFairRace,
  NO_CLASS,
  shownGameId,
  type ClassEntry,
  type ClassState,
  type Student,
} from './class-state.js';
import { attachmentsOf } from './hand-in-state.js';
import { changeOfDesk, isPaperEntry } from './paper-state.js';
import { changeOfStudents } from './student-folding.js';

const RELEASING: readonly ClassEntry['type'][] = [
  'checklist',
  'merge',
  'hand-in',
  'verdict',
  'remove',
  'paper',
  'paper-verdict',
  'papers-removed',
];

export const classFolding: Folding<ClassState, ClassEntry> = {
  missing: NO_CLASS,

  open(first) {
    if (first.type !== 'created') throw new Error(`A class's log begins with "${first.type}".`);
    return {
      version: 1,
      name: first.name,
      keyHash: first.keyHash,
      spotlightId: spotlightIdOf(first.keyHash),
      assistants: [],
      settings: {
        paused: false,
        locked: false,
        watching: true,
        audience: true,
        odds: 'instructor',
      },
      students: new Map(),
      mergedInto: new Map(),
      rounds: [],
      restoresWatching: false,
      lessons: [undefined],
      resumedAt: 0,
      announcement: null,
      spotlight: null,
      isSpotlightOnCasts: false,
      hasNumbers: false,
      courses: new Map(),
      papers: new Map(),
      deskChangedAt: 1,
      isApproved: false,
      lastVerdictAt: 0,
      isDeleted: false,
    };
  },

  fold(state, entry, isLoading = false) {
    const owners = isPaperEntry(entry)
      ? changeOfDesk(state, entry, isLoading)
      : changeOfStudents(state, entry, isLoading);
    return { ...state, ...owners, ...changeOfClass(state, entry), version: state.version + 1 };
  },

  releasedBy(entry, before, after) {
    if (!RELEASING.includes(entry.type)) return [];
    const [owners, remaining] = [ownersOf(entry, before), ownersOf(entry, after)];
    const released = new Set(owners.flatMap(hashesOf));
    // Two may have sent the same. Their own come first, since most stay.
    for (const owner of [...remaining, ...after.students.values(), ...after.papers.values()])
      if (released.size > 0) for (const hash of hashesOf(owner)) released.delete(hash);
    return [...released];
  },
};

type Holder = Partial<Pick<Student, 'checklists' | 'handIns'>> | undefined;

function ownersOf(entry: ClassEntry, { students, papers }: ClassState): Holder[] {
  if (isPaperEntry(entry))
    return ('papers' in entry ? entry.papers : [entry.paper]).map((id) => papers.get(id));
  const ids = ['student' in entry ? entry.student : '', entry.type === 'merge' ? entry.into : ''];
  return ids.map((id) => students.get(id ?? ''));
}

function hashesOf({ checklists = [], handIns = [] }: Holder = {}): string[] {
  return [...checklists, ...handIns.flatMap(attachmentsOf)].map(({ hash }) => hash);
}

export function spotlightIdOf(firstKeyHash: string): string {
  return deriveSecret(firstKeyHash, 'spotlight').slice(0, 24);
}

function changeOfClass(state: ClassState, entry: ClassEntry): Partial<ClassState> {
  switch (entry.type) {
    case 'set':
      return {
        settings: { ...state.settings, ...entry.settings },
        restoresWatching: state.restoresWatching && entry.settings.watching === undefined,
        resumedAt: entry.settings.paused === false ? entry.at : state.resumedAt,
      };
    case 'start-round': {
      const { rounds, settings } = withRoundEnded(state);
      const lesson = state.lessons.length;
      // Under a shared seed, watching one game shows where the monsters will go in all of them.
      const hides = entry.plan.seed !== undefined && settings.watching;
      return {
        rounds: [...rounds, { ...entry.plan, number: rounds.length + 1, lesson, isOpen: true }],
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
    case 'spotlight': {
      const student = state.students.get(entry.student ?? '');
      const showsGame = shownGameId(student) !== undefined && !student?.isCasting;
      return {
        spotlight: entry.student,
        isSpotlightOnCasts: isFairRace(state) && !showsGame,
        resumedAt: entry.at ?? state.resumedAt,
      };
    }
    case 'numbers':
      return { hasNumbers: entry.isShown };
    case 'merge': {
      const follow = <Id>(id: Id) => (id === entry.student ? entry.into : id);
      const pairs = [...state.mergedInto].map(([old, id]) => [old, follow(id)] as const);
      return {
        mergedInto: new Map([...pairs, [entry.student, entry.into]]),
        spotlight: follow(state.spotlight),
      };
    }
    case 'remove':
      return state.spotlight === entry.student
        ? { spotlight: null, resumedAt: entry.at ?? state.resumedAt }
        : {};
    case 'lesson': {
      const ended = withRoundEnded(state);
      return {
        ...ended,
        settings: { ...ended.settings, paused: false },
        lessons: [...state.lessons, entry.at],
        announcement: null,
        spotlight: null,
      };
    }
    case 'key':
      return { keyHash: entry.keyHash };
    case 'assistant': {
      const { id, name, keyHash } = entry;
      return { assistants: [...state.assistants, { id, name, keyHash }] };
    }
    case 'revoke':
      return { assistants: state.assistants.filter(({ id }) => id !== entry.id) };
    case 'course': {
      const courses = new Map(state.courses);
      if (entry.course) courses.set(entry.ruleset, { ...entry.course, number: state.version });
      else courses.delete(entry.ruleset);
      return { courses, deskChangedAt: state.version + 1 };
    }
    case 'approved':
      return { isApproved: true };
    case 'verdict':
    case 'paper-verdict':
      return { lastVerdictAt: entry.verdict.at };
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
