// A class's settings are copied into each game's own log, so that the store itself refuses a late move.
import type { EndReason } from '@mazecast/shared/engine/scene';
import { inSlices } from '../../basics/slices.js';
import type { AppliedSettings, GameState } from '../../games/game-state.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import { ownerOf } from '../host-class.js';
import { newestOn, TRACKS, type Track } from '../roster/tracks.js';
import { litGameId, type Attempt, type ClassState, type Student } from '../state/class-state.js';

/** Runs on every join, to finish what a crash cut short. It writes nothing if nothing differs. */
export async function applyClassSettings(
  games: Games,
  classState: ClassState,
  live: LiveGame,
): Promise<void> {
  if (isOutOfDate(classState, live)) await writeSettings(games, classState, live);
}

/**
 * Runs after a control. A game in play gets an entry even if nothing differs: the newer class version
 * in it keeps out an older control that another node is still writing.
 */
export async function applyClassSettingsToAll(
  games: Games,
  classState: ClassState,
  gameIds: readonly string[],
): Promise<void> {
  const apply = (live: LiveGame | undefined) =>
    live && (live.isPlaying ? writeSettings : applyClassSettings)(games, classState, live);
  await inSlices(gameIds, (gameId) => games.useIfReadable(gameId, apply), {
    atOnce: 50,
    bytesOf: (gameId) => games.boardBytesOf(gameId),
  });
}

async function writeSettings(games: Games, classState: ClassState, live: LiveGame): Promise<void> {
  const before = live.state.game;
  await live.journal.commit((draft) => {
    const settings = newerSettings(classState, live.id, draft.state);
    if (settings) draft.add({ type: 'orders', ...settings });
  });
  if (live.state.game.status !== before.status) await games.recordUse(live);
}

function isOutOfDate(classState: ClassState, { id, state, isPlaying }: LiveGame): boolean {
  const settings = newerSettings(classState, id, state);
  if (!settings) return false;
  const { paused, quiet, odds, name, tokenHash, lit, ends } = settings;
  const isPlayChanged =
    paused !== state.paused ||
    quiet !== state.isQuietByClass ||
    odds !== state.oddsFor ||
    ends !== undefined;
  return (
    name !== state.name ||
    tokenHash !== state.tokenHash ||
    lit?.hasNumbers !== state.lecture?.hasNumbers ||
    (isPlaying && isPlayChanged)
  );
}

/** Undefined if the game has had this version of the class, or a later one. */
function newerSettings(
  classState: ClassState,
  gameId: string,
  state: GameState,
): AppliedSettings | undefined {
  const { version, settings, hasNumbers } = classState;
  if (version <= state.classVersion) return undefined;
  const student = ownerOf(classState, { state });
  const track = TRACKS[state.kind.name];
  const attempt = student?.[track.list].findLast(({ game }) => game === gameId);
  if (!student || !attempt) return undefined;
  const ends = endingOf(classState, track, student, attempt);
  return {
    classVersion: version,
    paused: settings.paused && ends === undefined && state.kind.canPause,
    quiet: !settings.audience,
    odds: settings.odds,
    name: student.name,
    tokenHash: attempt.tokenHash ?? state.tokenHash,
    lit: litGameId(classState) === gameId ? { hasNumbers } : undefined,
    ends,
  };
}

/** A student may have only one game of a kind in play. With two, one could scout a shared seed for the other. */
function endingOf(
  state: ClassState,
  track: Track,
  student: Student,
  attempt: Attempt,
): EndReason | undefined {
  if (student.isRemoved) return 'removed';
  return (
    track.endingOf(state, attempt) ??
    (newestOn(track, student) === attempt ? undefined : 'superseded')
  );
}
