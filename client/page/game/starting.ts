import type { PlayedGame, StartOptions } from '../../sdk/index.js';
import { recall, remember } from '../memory.js';
import { navigate } from '../router.js';
import { client } from '../server.js';

let justStarted: PlayedGame | undefined;

export async function startPlaying(options: StartOptions, { replace = false } = {}): Promise<void> {
  const game = await client.start(options, { timeoutMs: 20_000 });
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
  const { joined, board, student } = played;
  // Between `joined` and its board, the two belong to different games.
  if (joined.game !== board.game) return;
  const { game, token, level } = joined;
  remember(
    'game',
    {
      game,
      token,
      level,
      status: board.status,
      turn: board.turn,
      class: joined.class,
      at: Date.now(),
    },
    game,
  );
  const code = joined.class;
  const held = student ?? recall('student', code)?.token;
  if (code && held && joined.next === undefined)
    remember(
      'student',
      { code, token: held, game, className: played.latest('class')?.name, at: Date.now() },
      code,
    );
}
