import { accept, refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn } from '@mazecast/shared/games/options';
import { startOnCheckedLevel } from '@mazecast/shared/games/playing';
import type { ClassControl } from '@mazecast/shared/protocol/class-controls';
import { isLectureControl, type LectureControl } from '@mazecast/shared/protocol/lecture';
import { parseCourse } from '@mazecast/shared/referee/course';
import type { Caller } from '../../basics/caller.js';
import type { Answer, Refused } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Games } from '../../games/games.js';
import type { Catalog } from '../../levels/catalog.js';
import type { StoredLevels } from '../../levels/stored-levels.js';
import type { Attachment } from '../../store/store.js';
import type { Classes } from '../classes.js';
import { editionsIn } from '../course.js';
import type { HandIns } from '../hand-ins/hand-ins.js';
import type { LiveClass } from '../live-class.js';
import { findByName, newestGameIds, NO_CLASS, NO_STUDENT } from '../state/class-state.js';
import type { ClassEntry, ClassState, Student } from '../state/class-state.js';
import { applyClassSettingsToAll } from './apply-class-settings.js';
import { controlLecture } from './lecture-controls.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly games: Games;
  readonly classes: Classes;
  readonly catalog: Catalog;
  readonly levels: StoredLevels;
  readonly newSeed: () => string;
  readonly guard: Guard;
  readonly handIns: HandIns;
}

/** What a control counts as against its class's limit. Each student whose game it changes adds one. */
const CONTROL_COST = 20;
const ROUND_COST = 100;

/** Carries out what an instructor asks for. */
export class Controls {
  constructor(private readonly parts: Parts) {}

  /** Stores the control, and writes it into the games that it concerns, before it is acknowledged. */
  async apply(
    liveClass: LiveClass,
    control: ClassControl,
    caller: Caller,
  ): Promise<Answer<Record<string, never>>> {
    const cost =
      (control.action === 'start-round' || control.action === 'course'
        ? ROUND_COST
        : CONTROL_COST) +
      Math.min(SIZES.students, studentsConcerned(liveClass.state, control).length);
    const tooFast = this.parts.guard.refuseControl(liveClass.id, cost);
    if (tooFast) return tooFast;
    const before = liveClass.state;
    if (isLectureControl(control))
      return (await controlLecture(this.parts.games, before, control)) ?? accept({});
    if (control.action === 'run-again')
      return this.parts.handIns.runAgain(liveClass, control.ruleset);
    const planned =
      control.action === 'start-round'
        ? await this.planRound(before, control, caller)
        : control.action === 'course'
          ? planCourse(this.parts.gameSet, control)
          : accept({ entry: entryFor(control), attachment: undefined });
    if (!planned.ok) return planned;
    const { entry, attachment } = planned.value;
    const refusal = await liveClass.journal.commit(
      (draft) => {
        const fault = findFault(draft.state, control);
        if (!fault && !changesNothing(draft.state, entry)) draft.add(entry);
        return fault;
      },
      { attachment },
    );
    if (refusal) return refusal;
    const { state } = liveClass;
    const students = [before, state].flatMap((each) => studentsConcerned(each, control));
    const gameIds = new Set(students.flatMap(newestGameIds));
    await applyClassSettingsToAll(this.parts.games, state, [...gameIds]);
    await this.parts.classes.recordUse(liveClass);
    return accept({});
  }

  private async planRound(
    state: ClassState,
    control: Extract<ClassControl, { action: 'start-round' }>,
    caller: Caller,
  ): Promise<Answer<{ entry: ClassEntry; attachment: Attachment }>> {
    const { gameSet, catalog, levels, newSeed } = this.parts;
    const chosen = await catalog.choose(control.level, caller);
    if (!chosen.ok) return chosen;
    const choices = choicesIn(
      gameSet,
      control,
      editionsIn(gameSet, state)[chosen.value.level.ruleset],
    );
    const trial = startOnCheckedLevel(gameSet, chosen.value.level, { ...choices, seed: '' });
    if (!trial.ok) return trial;
    const { level, attachment } = levels.refer(chosen.value.level);
    const seed = control.seed ?? (control.sharedSeed ? newSeed() : undefined);
    const { options, ruleset } = trial.value;
    const plan = {
      level,
      source: chosen.value.source,
      options,
      seed,
      rulesetVersion: ruleset.version,
    };
    return accept({ entry: { type: 'start-round', plan }, attachment });
  }
}

export function planCourse(
  gameSet: GameSet,
  { ruleset, text }: Extract<ClassControl, { action: 'course' }>,
): Answer<{
  entry: ClassEntry;
  attachment: undefined;
}> {
  const referee = gameSet.findReferee(ruleset);
  if (!referee) return refuse('bad-options', `The game "${ruleset}" has no referee.`);
  const parsed = parseCourse(text ?? '', referee, 'The course file');
  if (!parsed.ok) {
    const other = gameSet.referees.find((each) => parseCourse(text ?? '', each, '').ok);
    return other
      ? {
          ...parsed,
          message: `${parsed.message}\nIt fits ${other.ruleset.guide.title}, so choose that game.`,
        }
      : parsed;
  }
  const { skip, faults } = parsed.value;
  const course = text === null ? null : { text, skip, faults };
  return accept({ entry: { type: 'course', ruleset, course }, attachment: undefined });
}

function entryFor(
  control: Exclude<
    ClassControl,
    LectureControl | { action: 'start-round' | 'course' | 'run-again' }
  >,
): ClassEntry {
  switch (control.action) {
    case 'set': {
      const settings = Object.fromEntries(
        Object.entries(control).filter(([name]) => name !== 'action'),
      );
      return { type: 'set', settings, at: Date.now() };
    }
    case 'end-round':
      return { type: 'end-round' };
    case 'new-lesson':
      return { type: 'lesson', at: Date.now(), releasesNames: control.releaseNames === true };
    case 'announce':
      return { type: 'announce', text: control.text };
    case 'spotlight':
      return { type: 'spotlight', student: control.student, at: Date.now() };
    case 'rename':
      return { type: 'rename', student: control.student, name: control.name };
    case 'release':
      return { type: 'release', student: control.student };
    case 'remove':
      return { type: 'remove', student: control.student, at: Date.now() };
    case 'merge':
      return { type: 'merge', student: control.student, into: control.into };
    case 'reply':
      return { type: 'reply', student: control.student, text: control.text };
    case 'numbers':
      return { type: 'numbers', isShown: control.show };
  }
}

/** A course file is the one large entry, and a page may save it again as it is. */
function changesNothing({ courses }: ClassState, entry: ClassEntry): boolean {
  return entry.type === 'course' && courses.get(entry.ruleset)?.text === entry.course?.text;
}

function findFault(state: ClassState, control: ClassControl): Refused | undefined {
  if (state.isDeleted) return NO_CLASS;
  if (!('student' in control) || control.student === null) return undefined;
  const student = state.students.get(control.student);
  if (!student || (student.isRemoved && control.action !== 'remove')) return NO_STUDENT;
  if (control.action === 'merge') {
    if (state.students.get(control.into)?.isRemoved !== false) return NO_STUDENT;
    if (control.into === student.id) return refuse('bad-message', 'Name two different students.');
  }
  const holder = control.action === 'rename' ? findByName(state, control.name) : undefined;
  return holder && holder !== student
    ? refuse('name-taken', 'Another student has that name.')
    : undefined;
}

function studentsConcerned(
  { students, spotlight }: ClassState,
  control: ClassControl,
): (Student | undefined)[] {
  if (control.action === 'spotlight' || control.action === 'numbers')
    return spotlight === null ? [] : [students.get(spotlight)];
  if (control.action === 'merge')
    return [students.get(control.student), students.get(control.into)];
  if (control.action === 'rename' || control.action === 'remove')
    return [students.get(control.student)];
  return ['set', 'start-round', 'end-round', 'new-lesson', 'run-again'].includes(control.action)
    ? [...students.values()]
    : [];
}
