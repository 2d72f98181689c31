import type { PlayedGame, StartOptions } from '../../sdk/index.js';
import { claimTab, rememberStudent, studentInTab } from '../class/my-students.js';
import { remember } from '../memory.js';
import { navigate } from '../router.js';
import { expectSocket } from '../network.js';
import { client } from '../server.js';

let justStarted: PlayedGame | undefined;

export async function startPlaying(options: StartOptions, { replace = false } = {}): Promise<void> {
  const game = await expectSocket(client.start(options, { timeoutMs: 20_000 }));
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
  const { game, token, level, class: code } = joined;
  const { status, turn } = board;
  const [student, at] = [code && studentInTab(code), Date.now()];
  remember('game', { game, token, level, status, turn, class: code, student, at }, game);
  if (code && student && joined.next === undefined)
    rememberStudent({ code, token: student, game, className: played.latest('class')?.name, at });
}
