import { setTimeout as sleep } from 'node:timers/promises';
import { MazecastError } from '@mazecast/client';
import type { Client, PlayedGame, StartOptions } from '@mazecast/client';
import { RemotePlayerGame } from '../play/remote-game.js';
import { complain, say } from '../terminal/text.js';
import type { BotMaker } from './bot.js';
import { playGame } from './playing.js';

/** Long enough to see on the wall how a game ended. */
const REST_MS = 2000;

interface Rehearsal {
  readonly start: StartOptions;
  readonly count: number;
  /** For each bot. */
  readonly games: number;
  readonly paceMs: number;
  readonly maxTurns: number;
  readonly makeBot: BotMaker;
}

/** Fills a class with bots that play on, into each new round, until they are stopped or sent away. */
export async function rehearse(
  client: Client,
  { start, count, games, paceMs, maxTurns, makeBot }: Rehearsal,
): Promise<void> {
  const bots: PlayedGame[] = [];
  for (let number = 1; bots.length < count; number++) {
    try {
      bots.push(await client.start({ ...start, name: `Bot ${number}` }));
    } catch (error) {
      if (!(error instanceof MazecastError && error.code === 'name-taken')) throw error;
    }
  }
  say(`${count} bots have joined the class.${games === Infinity ? ' Ctrl-C stops them.' : ''}`);

  const keepPlaying = async (game: PlayedGame, index: number): Promise<void> => {
    // Different speeds look like a room, and not like a parade.
    const pace = { paceMs: paceMs * (0.7 + (0.6 * ((index * 7) % 11)) / 10), maxTurns };
    for (let played = 1; ; played++) {
      const handle = new RemotePlayerGame(game, {});
      const { fault, status } = await playGame(handle, makeBot(handle.terms, undefined), pace);
      if (fault !== undefined) return complain(fault);
      if (played >= games) return;
      if (status !== 'ended') await sleep(REST_MS);
      await game.again();
    }
  };
  const isSentAway = (error: unknown): boolean =>
    error instanceof MazecastError &&
    ['removed', 'no-class', 'no-game', 'replaced', 'bad-token'].includes(error.code);
  await Promise.all(
    bots.map((game, index) =>
      keepPlaying(game, index).catch((error: unknown) => {
        if (!isSentAway(error)) throw error;
      }),
    ),
  );
}
