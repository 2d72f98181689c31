import type { StudentTile } from '@mazecast/shared/protocol/class-messages';
import type { Pacer } from '../basics/pacer.js';
import { RECENT_SETBACKS } from '../games/game-state.js';
import type { LiveGame } from '../games/live-game.js';
import type { ClassState, Student } from './class-state.js';
import { entrantIn, scoreOf } from './scores.js';
import type { Scores } from './scores.js';

export const IDLE_MS = 45_000;
/** Setbacks count as "again and again" when they all fall within this many turns of now. */
const SETBACK_WINDOW_TURNS = 100;

export async function tileOf(
  state: ClassState,
  student: Student,
  live: LiveGame,
  scores: Scores,
  pacer: Pacer,
): Promise<StudentTile> {
  const { round, level, progress } = scoreOf(live);
  const { attempts } = entrantIn(student, round);
  const recent = { student, attempts: attempts.slice(-RECENT_SETBACKS - 1) };
  const finished = (await scores.of(recent, pacer)).filter(({ status }) => status !== 'playing');
  const losses = finished.slice(-RECENT_SETBACKS).filter(({ status }) => status === 'lost').length;
  return {
    student: student.id,
    name: student.name,
    released: student.tokenHash === null,
    game: live.id,
    level,
    ruleset: live.state.game.ruleset.id,
    attempts: attempts.length,
    progress,
    online: live.audience.hasPlayer,
    chance: live.odds.read()?.chance ?? null,
    help: helpNeeded(state, live, losses),
  };
}

function helpNeeded(
  { settings, unpausedAt }: ClassState,
  { state, isPlaying, audience }: LiveGame,
  losses: number,
): StudentTile['help'] {
  if (state.game.status !== 'won' && !audience.hasPlayer) return 'disconnected';
  const setbacks = state.setbackTurns.filter(
    (turn) => state.game.turn - turn < SETBACK_WINDOW_TURNS,
  ).length;
  if (losses === RECENT_SETBACKS || (isPlaying && setbacks === RECENT_SETBACKS)) return 'caught';
  const isIdle =
    isPlaying && !settings.paused && Date.now() - Math.max(state.movedAt, unpausedAt) > IDLE_MS;
  return isIdle ? 'idle' : null;
}
