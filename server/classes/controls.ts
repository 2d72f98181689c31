import { startGame } from '@mazecast/shared/engine/game';
import { accept, refuse } from '@mazecast/shared/basics/result';
import type { ClassControl } from '@mazecast/shared/protocol/class-bodies';
import type { Answer, Refused } from '../basics/failures.js';
import type { Services } from '../main/services.js';
import type { Classroom } from './live-class.js';
import { enforceAll } from './apply-class-settings.js';
import { currentGame, findByName, NO_CLASS } from './class-state.js';
import type { ClassEntry, Roster } from './class-state.js';

/** Stores the control, and writes it into the games that it concerns, before it is acknowledged. */
export async function applyControl(
  services: Services,
  room: Classroom,
  control: ClassControl,
): Promise<Answer<object>> {
  const entry = await entryFor(services, control);
  if (!entry.ok) return entry;
  const refusal = await room.journal.commit((draft) => {
    const fault = findFault(draft.state, control);
    if (!fault) draft.add(entry.value);
    return fault;
  });
  if (refusal) return refusal;
  await enforceAll(services.games, room.roster, gamesConcerned(room.roster, control));
  await services.classes.mark(room);
  return accept({});
}

async function entryFor(
  { catalog, newSeed }: Services,
  control: ClassControl,
): Promise<Answer<ClassEntry>> {
  switch (control.action) {
    case 'set': {
      const settings = Object.fromEntries(
        Object.entries(control).filter(([name]) => name !== 'action'),
      );
      return accept({ type: 'set', settings, at: Date.now() });
    }
    case 'start-round': {
      const chosen = await catalog.choose(control.level);
      if (!chosen.ok) return chosen;
      const { level, source } = chosen.value;
      const trial = startGame(level, { ...control, seed: '' });
      if (!trial.ok) return trial;
      const seed = control.seed ?? (control.sharedSeed ? newSeed() : undefined);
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

function findFault(roster: Roster, control: ClassControl): Refused | undefined {
  if (roster.isDeleted) return NO_CLASS;
  if (!('student' in control) || control.student === null) return undefined;
  const student = roster.students.get(control.student);
  if (!student || (student.isRemoved && control.action !== 'remove'))
    return refuse('no-student', 'There is no such student in this class.');
  const holder = control.action === 'rename' ? findByName(roster, control.name) : undefined;
  return holder && holder !== student
    ? refuse('name-taken', 'Another student has that name.')
    : undefined;
}

function gamesConcerned({ students }: Roster, control: ClassControl): (string | undefined)[] {
  if (control.action === 'rename' || control.action === 'remove')
    return [currentGame(students.get(control.student))];
  return ['set', 'start-round', 'end-round'].includes(control.action)
    ? [...students.values()].map(currentGame)
    : [];
}
