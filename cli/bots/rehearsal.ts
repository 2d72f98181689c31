import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, PlayedGame, StartOptions } from '@mazecast/client';
import { counted } from '@mazecast/shared/basics/text';
import { hasCode } from '../class/joining.js';
import { RemotePlayerGame } from '../play/remote-game.js';
import { complain, say } from '../terminal/text.js';
import { answerQuestions } from './answering.js';
import type { BotMaker } from './bot.js';
import { isSentAway, startAs } from './class-seat.js';
import { playGame } from './playing.js';

/** Long enough to see on the wall how a game ended. */
const REST_MS = 2000;

interface Rehearsal {
  readonly start: StartOptions;
  readonly count: number;
  /** With several bots, each gets a number after it. */
  readonly name: string | undefined;
  /** For each bot. */
  readonly games: number;
  readonly paceMs: number;
  readonly maxTurns: number;
  readonly makeBot: BotMaker;
}

/** Fills a class with bots that play on, into each new round, until they are stopped or sent away. */
export async function rehearse(
  client: Client,
  { start, count, name, games, paceMs, maxTurns, makeBot }: Rehearsal,
): Promise<void> {
  const bots = name !== undefined && count === 1 ? [await startAs(client, name, start)] : [];
  for (let number = 1; bots.length < count; number++) {
    try {
      bots.push(await client.start({ ...start, name: `${name ?? 'Bot'} ${number}` }));
    } catch (error) {
      if (!hasCode(error, 'name-taken')) throw error;
    }
  }
  say(
    `${counted(count, 'bot')} ${count === 1 ? 'has' : 'have'} joined the class.${games === Infinity ? ` Ctrl-C stops ${count === 1 ? 'it' : 'them'}.` : ''}`,
  );

  const keepPlaying = async (game: PlayedGame, index: number): Promise<void> => {
    // Different speeds look like a room, and not like a parade.
    const pace = { paceMs: paceMs * (0.7 + (0.6 * ((index * 7) % 11)) / 10), maxTurns };
    answerQuestions(client, game);
    for (let played = 1; ; played++) {
      const handle = new RemotePlayerGame(game, {});
      const { forfeit, status } = await playGame(handle, makeBot(handle.terms, undefined), pace);
      if (forfeit) complain(forfeit.message);
      if (played >= games) return;
      if (status !== 'ended') await sleep(REST_MS);
      await playAgain(game);
    }
  };
  await Promise.all(
    bots.map((game, index) =>
      keepPlaying(game, index).catch((error: unknown) => {
        if (!isSentAway(error)) throw error;
      }),
    ),
  );
}

/** Waits while the instructor discusses the finished game. */
async function playAgain(game: PlayedGame): Promise<void> {
  for (;;) {
    try {
      await game.again();
      return;
    } catch (error) {
      if (!hasCode(error, 'paused')) throw error;
      await sleep(REST_MS);
    }
  }
}
