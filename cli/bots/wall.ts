import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, PlayedGame, StartOptions } from '@mazecast/client';
import { Failure } from '../failure.js';
import { hasCode } from '../class/joining.js';
import { RemotePlayerGame } from '../play/remote-game.js';
import { isSentAway, startAs } from './class-seat.js';
import { playGame } from './playing.js';

/** At an ordinary pace, this is long enough to see how a game ended. */
const REST_IN_MOVES = 8;

/** A game that has been played. Its seed and keys give the same game on a server. */
export interface Showing {
  readonly start: StartOptions;
  readonly keys: string;
}

/** Plays each entrant's games again on a class's wall. They were decided before, so no network or pause can change them. */
export async function showOnWall(
  client: Client,
  showings: ReadonlyMap<string, readonly Showing[]>,
  paceMs: number,
): Promise<void> {
  const showAll = async (name: string, own: readonly Showing[]): Promise<void> => {
    let student: string | undefined;
    for (const { start, keys } of own) {
      const isFirst = student === undefined;
      if (!isFirst) await sleep(REST_IN_MOVES * paceMs);
      try {
        const game = await (isFirst
          ? join(client, name, start)
          : client.start({ ...start, student }));
        student ??= game.student;
        await show(game, keys, paceMs);
      } catch (error) {
        if (!isFirst && isSentAway(error)) return;
        throw hasCode(error, 'bad-options') ? new Failure(ROUND_IS_OPEN) : error;
      }
    }
  };
  await Promise.all([...showings].map(([name, own]) => showAll(name, own)));
}

const ROUND_IS_OPEN =
  'The contest cannot be shown while the class has a round open, since a round chooses the level and the seeds. End the round, and run it again with the same --seed.';

/** The student who wrote an entrant may be in the class under the same name. */
async function join(client: Client, name: string, start: StartOptions): Promise<PlayedGame> {
  for (let tries = 0; ; tries++) {
    const ending = tries === 0 ? '' : tries === 1 ? ' (bot)' : ` (bot ${tries})`;
    try {
      return await startAs(client, name + ending, start);
    } catch (error) {
      if (!hasCode(error, 'name-taken')) throw error;
    }
  }
}

async function show(game: PlayedGame, keys: string, paceMs: number): Promise<void> {
  const bot = {
    choose: ({ turn }: { turn: number }) => keys.charAt(turn),
    finish: () => undefined,
  };
  try {
    await playGame(new RemotePlayerGame(game, {}), bot, { paceMs, maxTurns: keys.length });
  } catch (error) {
    if (!isSentAway(error)) throw error;
  } finally {
    game.close();
  }
}
