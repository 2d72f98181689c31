import type { StudentTile } from '@mazecast/shared/protocol/class-messages';
import { RECENT_SETBACKS } from '../../games/game-state.js';
import type { LiveGame } from '../../games/live-game.js';
import { IDLE_MS } from '../../games/play-clock.js';
import { attemptsIn, scoreOf, type Scores } from '../results/scores.js';
import type { ClassState, Student } from '../state/class-state.js';

/** Setbacks count as "again and again" when they all fall within this many turns of now. */
const SETBACK_WINDOW_TURNS = 100;

export async function tileOf(
  state: ClassState,
  student: Student,
  live: LiveGame,
  scores: Scores,
): Promise<StudentTile> {
  const { round, level, progress, broken = [] } = scoreOf(live);
  const isCast = live.state.kind.name === 'cast';
  const lesson = student.attempts.at(-1)?.lesson;
  const attempts = attemptsIn(student, round).attempts.filter((each) => each.lesson === lesson);
  const isHere = student.lessons.at(-1) === state.lessons.length;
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
    online: live.audience.hasPlayer,
    absent: !isHere && !live.audience.hasPlayer,
    chance: live.odds.read()?.chance ?? null,
    help: !isHere ? null : isCast ? helpForCast(live, broken) : helpNeeded(state, live, losses),
  };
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
  { settings, spotlight, resumedAt }: ClassState,
  { state, isPlaying, audience }: LiveGame,
  losses: number,
): StudentTile['help'] {
  if (state.game.status !== 'won' && !audience.hasPlayer) return 'disconnected';
  const setbacks = state.setbackTurns.filter(
    (turn) => state.game.turn - turn < SETBACK_WINDOW_TURNS,
  ).length;
  if (losses === RECENT_SETBACKS || (isPlaying && setbacks === RECENT_SETBACKS)) return 'caught';
  const isHeld =
    settings.paused || (spotlight !== null && spotlight !== state.created.class?.student);
  const isIdle = isPlaying && !isHeld && Date.now() - Math.max(state.movedAt, resumedAt) > IDLE_MS;
  return isIdle ? 'idle' : null;
}
