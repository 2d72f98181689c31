import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { LectureControl } from '@mazecast/shared/protocol/lecture';
import type { Refused } from '../../basics/failures.js';
import type { Games } from '../../games/games.js';
import { NO_SPOTLIGHT } from '../../games/lecture/lecture-plans.js';
import { findStudent, litGameId, NO_STUDENT, type ClassState } from '../state/class-state.js';
import { applyClassSettings } from './apply-class-settings.js';

/** These controls go into the log of the game in the spotlight, and leave the class's own as it is. */
export async function controlLecture(
  games: Games,
  state: ClassState,
  control: LectureControl,
): Promise<Refused | undefined> {
  const gameId = litGameId(state);
  if (gameId === undefined) return NO_SPOTLIGHT;
  return games.use(gameId, async (live) => {
    if (!live) return NO_SPOTLIGHT;
    await applyClassSettings(games, state, live);
    const { actions } = live.lecture;
    if (control.action !== 'hand-over') return actions.apply(control);
    const { to } = control;
    if (to === null || to === state.spotlight) return actions.handOver(null);
    if (to === INSTRUCTOR) return actions.handOver({ viewer: to });
    const student = findStudent(state, to);
    return student?.isRemoved === false
      ? actions.handOver({ viewer: student.id, name: student.name })
      : NO_STUDENT;
  });
}
