import type { StudentTile } from '@mazecast/shared/protocol/class-messages';
import type { LiveGame } from '../games/live-game.js';
import { RECENT_CATCHES } from '../games/game-state.js';
import type { Roster, Student } from './class-state.js';
import { scoreOf } from './scores.js';
import type { Scores } from './scores.js';

export const IDLE_MS = 45_000;
/** Catches count as "again and again" when they all fall within this many turns of now. */
const CATCH_WINDOW_TURNS = 100;

export async function tileOf(
  roster: Roster,
  student: Student,
  game: LiveGame,
  scores: Scores,
): Promise<StudentTile> {
  const { round, level, progress } = scoreOf(game);
  const attempts = student.attempts.filter((attempt) => attempt.round === round);
  const finished = (await scores.of(attempts.slice(-RECENT_CATCHES - 1))).filter(
    ({ status }) => status !== 'playing',
  );
  const losses = finished.slice(-RECENT_CATCHES).filter(({ status }) => status === 'lost').length;
  return {
    student: student.id,
    name: student.name,
    released: student.tokenHash === null,
    game: game.id,
    level,
    ruleset: game.table.game.ruleset.id,
    attempts: attempts.length,
    progress,
    online: game.audience.hasPlayer,
    chance: game.odds.read()?.chance ?? null,
    help: helpNeeded(roster, game, losses),
  };
}

function helpNeeded(
  { settings, unpausedAt }: Roster,
  { table, isPlaying, audience }: LiveGame,
  losses: number,
): StudentTile['help'] {
  if (table.game.status !== 'won' && !audience.hasPlayer) return 'disconnected';
  const catches = table.caughtAt.filter(
    (turn) => table.game.turn - turn < CATCH_WINDOW_TURNS,
  ).length;
  if (losses === RECENT_CATCHES || (isPlaying && catches === RECENT_CATCHES)) return 'caught';
  const isIdle =
    isPlaying && !settings.paused && Date.now() - Math.max(table.movedAt, unpausedAt) > IDLE_MS;
  return isIdle ? 'idle' : null;
}
