import { accept, refuse } from '@mazecast/shared/basics/result';
import { startOnCheckedLevel } from '@mazecast/shared/games/playing';
import type { ClassControl } from '@mazecast/shared/protocol/class-bodies';
import type { Answer, Refused } from '../basics/failures.js';
import type { Games } from '../games/games.js';
import type { Catalog } from '../levels/catalog.js';
import { applyClassSettingsToAll } from './apply-class-settings.js';
import { currentGameId, findByName, NO_CLASS } from './class-state.js';
import type { ClassEntry, ClassState, Student } from './class-state.js';
import type { Classes } from './classes.js';
import type { LiveClass } from './live-class.js';

/** Carries out what an instructor asks for. */
export class Controls {
  constructor(
    private readonly games: Games,
    private readonly classes: Classes,
    private readonly catalog: Catalog,
    private readonly newSeed: () => string,
  ) {}

  /** Stores the control, and writes it into the games that it concerns, before it is acknowledged. */
  async apply(liveClass: LiveClass, control: ClassControl): Promise<Answer<object>> {
    const entry = await this.entryFor(control);
    if (!entry.ok) return entry;
    const refusal = await liveClass.journal.commit((draft) => {
      const fault = findFault(draft.state, control);
      if (!fault) draft.add(entry.value);
      return fault;
    });
    if (refusal) return refusal;
    const { state } = liveClass;
    const gameIds = studentsConcerned(state, control).flatMap((each) => currentGameId(each) ?? []);
    await applyClassSettingsToAll(this.games, state, gameIds);
    await this.classes.mark(liveClass);
    return accept({});
  }

  private async entryFor(control: ClassControl): Promise<Answer<ClassEntry>> {
    switch (control.action) {
      case 'set': {
        const settings = Object.fromEntries(
          Object.entries(control).filter(([name]) => name !== 'action'),
        );
        return accept({ type: 'set', settings, at: Date.now() });
      }
      case 'start-round': {
        const chosen = await this.catalog.choose(control.level);
        if (!chosen.ok) return chosen;
        const { level, source } = chosen.value;
        const trial = startOnCheckedLevel(level, { ...control, seed: '' });
        if (!trial.ok) return trial;
        const seed = control.seed ?? (control.sharedSeed ? this.newSeed() : undefined);
        return accept({
          type: 'start-round',
          plan: { level, source, options: trial.value.options, seed },
        });
      }
      case 'end-round':
        return accept({ type: 'end-round' });
      case 'announce':
        return accept({ type: 'announce', text: control.text });
      case 'spotlight':
        return accept({ type: 'spotlight', student: control.student });
      case 'rename':
        return accept({ type: 'rename', student: control.student, name: control.name });
      case 'release':
      case 'remove':
        return accept({ type: control.action, student: control.student });
    }
  }
}

function findFault(state: ClassState, control: ClassControl): Refused | undefined {
  if (state.isDeleted) return NO_CLASS;
  if (!('student' in control) || control.student === null) return undefined;
  const student = state.students.get(control.student);
  if (!student || (student.isRemoved && control.action !== 'remove'))
    return refuse('no-student', 'There is no such student in this class.');
  const holder = control.action === 'rename' ? findByName(state, control.name) : undefined;
  return holder && holder !== student
    ? refuse('name-taken', 'Another student has that name.')
    : undefined;
}

function studentsConcerned(
  { students }: ClassState,
  control: ClassControl,
): (Student | undefined)[] {
  if (control.action === 'rename' || control.action === 'remove')
    return [students.get(control.student)];
  return ['set', 'start-round', 'end-round'].includes(control.action) ? [...students.values()] : [];
}
