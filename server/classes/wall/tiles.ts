import type { Attendee, StudentTile } from '@mazecast/shared/protocol/class-messages';
import { RECENT_SETBACKS } from '../../games/game-state.js';
import { isHeld, type LiveGame } from '../../games/live-game.js';
import { IDLE_MS } from '../../games/play-clock.js';
import { attemptsIn, scoreOf, type Scores } from '../results/scores.js';
import { isPresent, type ClassState, type Student } from '../state/class-state.js';

/** Setbacks count as "again and again" when they all fall within this many turns of now. */
const SETBACK_WINDOW_TURNS = 100;

export async function tileOf(
  state: ClassState,
  student: Student,
  live: LiveGame,
  scores: Scores,
  isWatching: boolean,
): Promise<StudentTile> {
  const { round, level, progress, broken = [] } = scoreOf(live);
  const isCast = live.state.kind.name === 'cast';
  const lesson = student.attempts.at(-1)?.lesson;
  const attempts = attemptsIn(student, round).attempts.filter((each) => each.lesson === lesson);
  const watching = isWatching && !live.audience.hasPlayer;
  const isThisLesson =
    student[isCast ? 'casts' : 'attempts'].at(-1)?.lesson === state.lessons.length;
  // A new lesson ends no cast.
  const isRunning = isCast && live.isPlaying && live.audience.hasPlayer;
  // Whoever has left the class, or only watches, is not stuck. The page for hand-ins counts as watching.
  const mayNeedHelp =
    isRunning || (isThisLesson && student.tokenHash !== null && (isCast || !watching));
  const recent = { student, attempts: attempts.slice(-RECENT_SETBACKS - 1) };
  const finished = (await scores.of(recent)).filter(({ status }) => status !== 'playing');
  const losses = finished.slice(-RECENT_SETBACKS).filter(({ status }) => status === 'lost').length;
  return {
    student: student.id,
    name: student.name,
    released: student.tokenHash === null,
    game: live.id,
    level,
    ruleset: live.state.game.ruleset.id,
    attempts: isCast ? student.casts.length : attempts.length,
    progress,
    online: live.audience.hasPlayer || watching,
    absent: !isRunning && !isPresent(state, student),
    ...(watching && !(isCast && isThisLesson) && { watching }),
    chance: live.odds.read()?.chance ?? null,
    help: !mayNeedHelp
      ? null
      : isCast
        ? helpForCast(live, broken)
        : helpNeeded(state, student, live, losses),
  };
}

/** For a student who has no tile. One who has only taken a name, or sent a checklist, is not listed. */
export function attendeeOf(
  state: ClassState,
  student: Student,
  facts: Pick<Attendee, 'online' | 'damaged'>,
): Attendee[] {
  const { id, name, tokenHash, lessons, checklists, attempts, casts } = student;
  const onlyWatches =
    lessons.length > 0 && attempts.length + casts.length + checklists.length === 0;
  if (!onlyWatches && !facts.damaged) return [];
  const absent = !isPresent(state, student);
  return [{ student: id, name, released: tokenHash === null, absent, ...facts }];
}

function helpForCast(
  { state: { game }, isPlaying, audience }: LiveGame,
  broken: readonly string[],
): StudentTile['help'] {
  if (game.reason === 'crash' || game.reason === 'hang') return game.reason;
  if (broken.length > 0) return 'broken-rule';
  return isPlaying && !audience.hasPlayer ? 'disconnected' : null;
}

function helpNeeded(
  { spotlight, resumedAt }: ClassState,
  student: Student,
  { state, isPlaying, audience }: LiveGame,
  losses: number,
): StudentTile['help'] {
  if (state.game.status !== 'won' && !audience.hasPlayer) return 'disconnected';
  const setbacks = state.setbackTurns.filter(
    (turn) => state.game.turn - turn < SETBACK_WINDOW_TURNS,
  ).length;
  if (losses === RECENT_SETBACKS || (isPlaying && setbacks === RECENT_SETBACKS)) return 'caught';
  const waits = isHeld(state) || (spotlight !== null && spotlight !== student.id);
  const isIdle = isPlaying && !waits && Date.now() - Math.max(state.movedAt, resumedAt) > IDLE_MS;
  return isIdle ? 'idle' : null;
}
