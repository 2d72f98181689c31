import { z } from 'zod';
import { ERROR_CODES } from './errors.js';
import * as field from './fields.js';
import { board, gameFacts } from './server-messages.js';

export const errorBody = z.object({ code: z.enum(ERROR_CODES), message: z.string() });

const levelSummary = z.object({
  id: z.string().describe('What `start` calls it.'),
  name: z.string(),
  ruleset: z.string(),
  floors: field.count,
  preview: field.rows,
});

export const levelList = z.object({
  levels: z.array(levelSummary),
  guides: z.record(z.string(), field.guide).describe('By ruleset.'),
});

const gameSummary = gameFacts.extend({
  status: field.status,
  turn: field.count,
  spectators: field.count,
});

export const gameList = z.object({ games: z.array(gameSummary) });
export const gameDetail = gameSummary.extend({ board });
export const health = z.object({ status: z.literal('ok') });

export type LevelSummary = z.infer<typeof levelSummary>;
export type LevelList = z.infer<typeof levelList>;
export type GameSummary = z.infer<typeof gameSummary>;
export type GameList = z.infer<typeof gameList>;
export type GameDetail = z.infer<typeof gameDetail>;
