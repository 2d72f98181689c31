import { parseLink, type WatchedGame } from '@mazecast/client';
import { followClass } from '../class/following.js';
import { Failure, WRONG_USAGE } from '../failure.js';
import { watchOnScreen } from '../play/interactive.js';
import { reportNotices } from '../play/piped.js';
import { RemoteGame } from '../play/remote-game.js';
import { RemoteWatchedGame } from '../play/watched-game.js';
import { connectTerminal } from '../terminal/connect.js';
import { isInteractive } from '../terminal/keyboard.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

export async function run(
  link: string,
  flags: { server: string; follow?: boolean },
): Promise<void> {
  const [, server, code, key] = /^(.+)\/teach\/(\w+)\/?(?:#(\w+))?$/.exec(link.trim()) ?? [];
  if (server && code) return watchClass(server, code, key);
  const target = /^\w+$/.test(link) ? { server: flags.server, game: link } : parseLink(link);
  if (!target)
    throw new Failure(
      `"${link}" is not a game's link. One looks like http://HOST/watch/K7MP4Q.`,
      WRONG_USAGE,
    );
  const client = connectTerminal(target.server);
  try {
    const game = await client.watch(target.game);
    await (isInteractive()
      ? watchOnScreen(new RemoteWatchedGame(game, client.api))
      : printBoards(game, flags.follow ?? false));
  } finally {
    client.close();
  }
}

async function watchClass(server: string, code: string, key: string | undefined): Promise<void> {
  if (key === undefined)
    throw new Failure(
      'This link lacks its secret, which follows a "#". Copy the secret link from the class\'s Settings, and put it in quotes.',
      WRONG_USAGE,
    );
  const client = connectTerminal(server);
  try {
    await followClass(await client.monitor(code, key));
  } finally {
    client.close();
  }
}

async function printBoards(game: WatchedGame, keepFollowing: boolean): Promise<void> {
  const handle = new RemoteGame(game);
  // A failure ends the loop below by itself.
  reportNotices(handle, () => undefined);
  say(handle.heading[0] ?? '');
  for (;;) {
    let shown = game.id;
    for await (const board of game) {
      shown = board.game;
      say(plainTurn(board));
    }
    if (!keepFollowing && game.joined.game === shown && game.joined.next === undefined) return;
    await game.waitFor('board', (board) => board.game !== shown, { timeoutMs: Infinity });
  }
}
