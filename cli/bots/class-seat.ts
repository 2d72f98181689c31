import type { Client, PlayedGame, StartOptions } from '@mazecast/client';
import { hasCode } from '../class/joining.js';
import { recall, remember } from '../memory.js';

/** The instructor has removed the bot or deleted the class, or another run has taken its place. */
export const isSentAway = (error: unknown): boolean =>
  hasCode(error, 'removed', 'no-class', 'no-game', 'replaced', 'bad-token');

/** Starts a game in a class, under a name that this terminal keeps for its bot from run to run. */
export async function startAs(
  client: Client,
  name: string,
  start: StartOptions,
): Promise<PlayedGame> {
  const id = [client.api.url, start.class?.toUpperCase(), 'bot', name.toLowerCase()];
  const student = recall('student', id)?.token;
  try {
    if (student !== undefined) return await client.start({ ...start, student });
  } catch (error) {
    // The name has been released, so it can be taken again.
    if (!hasCode(error, 'bad-token', 'removed')) throw error;
  }
  const game = await client.start({ ...start, name });
  if (game.student !== undefined) remember('student', id, { token: game.student });
  return game;
}
