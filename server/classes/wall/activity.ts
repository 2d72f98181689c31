// Whether a student is busy with their game or with their cast, when they have both.
import type { LiveGame } from '../../games/live-game.js';
import type { HostClass } from '../host-class.js';
import { newestGameIds, type Student } from '../state/class-state.js';

/** Whichever had the later turn. A browser begins a game just by being opened, so that alone hides no cast that runs or has broken down. */
export function isBusyCasting(student: Student, game: LiveGame, cast: LiveGame): boolean {
  const { isCasting, attempts, casts } = student;
  const { reason } = cast.state.game;
  const hasBrokenDown =
    (reason === 'crash' || reason === 'hang') && casts.at(-1)?.lesson === attempts.at(-1)?.lesson;
  const isRunning = cast.isPlaying && cast.audience.hasPlayer;
  if (game.state.game.turn === 0 && (isRunning || hasBrokenDown)) return true;
  const lead = cast.state.movedAt - game.state.movedAt;
  return lead === 0 ? isCasting : lead > 0;
}

/** It goes into the class's log, so that the spotlight follows on every node. */
export function noteActivity(
  journal: HostClass['journal'],
  seen: Student,
  isCasting: boolean,
): Promise<void> {
  return journal.commit((draft) => {
    const now = draft.state.students.get(seen.id);
    const isStale = newestGameIds(now).join() !== newestGameIds(seen).join();
    if (!isStale && !draft.state.isDeleted && now?.isCasting !== isCasting)
      draft.add({ type: 'activity', student: seen.id, isCasting });
  });
}
