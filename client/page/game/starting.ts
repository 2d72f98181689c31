import type { PlayedGame, StartOptions } from '../../sdk/index.js';
import { claimTab, rememberStudent, studentInTab } from '../class/my-students.js';
import { recall, remember } from '../memory.js';
import { navigate, whileHere } from '../router.js';
import { client } from '../server.js';

let justStarted: PlayedGame | undefined;

export async function startPlaying(
  options: StartOptions,
  { replace = false, signal = whileHere() } = {},
): Promise<void> {
  const game = await client.start(options, { timeoutMs: 20_000, signal });
  if (game.joined.class && game.student) claimTab(game.joined.class, game.student);
  rememberGame(game);
  justStarted?.close();
  justStarted = game;
  navigate(`play/${game.id}`, { replace });
}

/** Hands the play view the socket that started its game, which saves it a second connection. */
export function takeStarted(id: string): PlayedGame | undefined {
  const game = justStarted?.id === id ? justStarted : undefined;
  if (game) justStarted = undefined;
  return game;
}

export function rememberGame(played: PlayedGame): void {
  const { joined, board } = played;
  // Between `joined` and its board, the two belong to different games.
  if (joined.game !== board.game) return;
  const { game, token, level, practice, class: code } = joined;
  const { status, turn } = board;
  const [student, known] = [code && studentInTab(code), recall('game', game)];
  // Only play changes a game's date.
  const at = known?.turn === turn && known.status === status ? known.at : Date.now();
  remember('game', { game, token, level, status, turn, practice, class: code, student, at }, game);
  if (code && student && joined.next === undefined)
    rememberStudent({
      code,
      token: student,
      game,
      className: played.latest('class')?.name,
      at: Date.now(),
    });
}

/** After an earlier game, the server gives the one that followed it, so finished ones are passed. */
export async function startNext(game: PlayedGame, newLevel: boolean): Promise<void> {
  const hadNext = game.joined.next !== undefined;
  const { status } = await game.again({ newLevel });
  if (hadNext && status !== 'playing') await startNext(game, newLevel);
}
