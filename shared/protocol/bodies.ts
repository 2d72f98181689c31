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
  random: z.boolean().optional().describe('Drawn afresh for each game; the preview is a sample.'),
});

export const levelList = z.object({
  levels: z.array(levelSummary),
  guides: z.record(z.string(), field.guide).describe('By ruleset.'),
});

const levelFile = z.object({ name: field.plainText(255), content: z.string() });

export const levelDetail = field.level.extend({ id: z.string(), files: z.array(levelFile) });

export const levelUpload = z.object({
  name: field.name.optional(),
  files: z
    .array(
      levelFile.extend({
        encoding: z.literal('base64').optional().describe('For sending the bytes as saved.'),
      }),
    )
    .min(1)
    .max(200),
});

const problem = z.object({
  file: z.string(),
  line: field.count,
  column: field.count,
  code: z.string(),
  message: z.string(),
  fix: z.string().optional(),
  source: z.string().optional(),
});

const levelReport = z.object({
  ok: z.boolean(),
  ruleset: z.string().nullable(),
  winnable: z.boolean().nullable(),
  fewestMoves: field.count.nullable().describe('For the whole level, climbs included.'),
  floors: z.array(
    z.object({
      rows: field.rows,
      shortest: field.count.nullable(),
      unknown: z
        .boolean()
        .optional()
        .describe('Set where `shortest` is null because the search gave up.'),
    }),
  ),
  warnings: z.array(problem).readonly(),
  errors: z.array(problem).readonly(),
});

export const uploadedLevel = levelReport.extend({ id: z.string(), link: z.string() });

const gameSummary = gameFacts.extend({
  status: field.status,
  turn: field.count,
  spectators: field.count,
  hasPlayer: z.boolean().optional().describe('Whether the player is connected.'),
});

export const gameList = z.object({ games: z.array(gameSummary) });
export const gameDetail = gameSummary.extend({ board });
const swing = z.object({ turn: field.count, cost: field.chance });

export const review = z.object({
  chances: z.array(field.chance).describe('By turn, from 0.'),
  givenAway: z.number().describe('The sum of what each move cost, against the best one.'),
  luck: z.number().describe("The sum of what each draw gave or took, against the move's average."),
  mistakes: z.array(swing.extend({ key: z.string(), best: z.string() })),
  badLuck: z.array(swing),
});

export const health = z.object({ status: z.literal('ok') });

export type LevelSummary = z.infer<typeof levelSummary>;
export type LevelList = z.infer<typeof levelList>;
export type GameSummary = z.infer<typeof gameSummary>;
export type GameList = z.infer<typeof gameList>;
export type GameDetail = z.infer<typeof gameDetail>;
export type LevelDetail = z.infer<typeof levelDetail>;
export type LevelUpload = z.infer<typeof levelUpload>;
export type LevelReport = z.infer<typeof levelReport>;
export type UploadedLevel = z.infer<typeof uploadedLevel>;
export type Review = z.infer<typeof review>;
