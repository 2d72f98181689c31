import type { EndReason } from '@mazecast/shared/engine/game';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import type { Orders, Table } from '../games/game-state.js';
import { currentGame, openRound } from './class-state.js';
import type { Roster, Student } from './class-state.js';

/**
 * Brings a game in line with its class, and does nothing where nothing differs. It runs on every
 * join, to finish what a crash cut short.
 */
export async function enforce(games: Games, roster: Roster, game: LiveGame): Promise<void> {
  if (isBehind(roster, game.id, game.table)) await writeOrders(games, roster, game);
}

/**
 * Writes a control into the games, so that the store itself refuses a late move. A live game gets it
 * even if nothing differs, which bars an older control that is still on its way.
 */
export async function enforceAll(
  games: Games,
  roster: Roster,
  ids: readonly (string | undefined)[],
): Promise<void> {
  const write = (game: LiveGame | undefined) =>
    game && (game.isPlaying ? writeOrders : enforce)(games, roster, game);
  await Promise.all(ids.flatMap((id) => (id === undefined ? [] : games.use(id, write))));
}

async function writeOrders(games: Games, roster: Roster, game: LiveGame): Promise<void> {
  const before = game.table.game;
  await game.journal.commit((draft) => {
    const orders =
      roster.version > draft.state.classVersion && ordersFor(roster, game.id, draft.state);
    if (orders) draft.add({ type: 'orders', ...orders });
  });
  if (game.table.game.status !== before.status) await games.mark(game);
}

function isBehind(roster: Roster, id: string, table: Table): boolean {
  const orders = ordersFor(roster, id, table);
  if (!orders || roster.version <= table.classVersion) return false;
  const { paused, quiet, odds, name, tokenHash, ends } = orders;
  const isPlayChanged =
    paused !== table.paused ||
    quiet !== table.isQuietByClass ||
    odds !== table.oddsFor ||
    ends !== undefined;
  return (
    name !== table.name ||
    tokenHash !== table.tokenHash ||
    (table.game.status === 'playing' && isPlayChanged)
  );
}

function ordersFor(roster: Roster, id: string, table: Table): Orders | undefined {
  const student = roster.students.get(table.created.class?.student ?? '');
  const attempt = student?.attempts.findLast(({ game }) => game === id);
  if (!student || !attempt) return undefined;
  const ends = endingFor(roster, student, id, attempt.round);
  return {
    classVersion: roster.version,
    paused: roster.settings.paused && ends === undefined,
    quiet: !roster.settings.audience,
    odds: roster.settings.odds,
    name: student.name,
    tokenHash: attempt.tokenHash ?? table.tokenHash,
    ends,
  };
}

/** A student has one live game, or a second one could scout a shared seed for the first. */
function endingFor(
  roster: Roster,
  student: Student,
  game: string,
  round: number | null,
): EndReason | undefined {
  const open = openRound(roster)?.number ?? null;
  if (student.isRemoved) return 'removed';
  if (round !== null && round !== open) return 'round-over';
  return round !== open || currentGame(student) !== game ? 'superseded' : undefined;
}
