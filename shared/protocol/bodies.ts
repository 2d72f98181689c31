import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import { board } from './board.js';
import * as field from './fields.js';
import { gameFacts } from './server-messages.js';

export const errorBody = z
  .object({ code: field.errorCode, message: z.string() })
  .meta({ title: 'Error' });

const levelSummary = z
  .object({
    id: z.string().describe('What `start` calls it.'),
    name: z.string(),
    ruleset: z.string(),
    floors: field.count,
    preview: field.rows,
    random: z.boolean().optional().describe('Drawn afresh for each game; the preview is a sample.'),
  })
  .meta({ title: 'LevelSummary' });

export const levelList = z
  .object({
    levels: z.array(levelSummary),
    guides: z.record(z.string(), field.guide).describe('By ruleset.'),
    editions: field.editions
      .optional()
      .describe("By ruleset: the rules and letters of the server's course file."),
  })
  .meta({ title: 'LevelList' });

const levelFile = z
  .object({
    name: field.plainText(255).describe('It may be a path, such as `maps/floor_1.txt`.'),
    content: z.string(),
  })
  .meta({ title: 'LevelFile' });

export const levelDetail = field.level
  .extend({ id: z.string(), files: z.array(levelFile) })
  .meta({ title: 'LevelDetail' });

export const levelUpload = z
  .object({
    name: field.name.optional(),
    files: z
      .array(
        levelFile
          .extend({
            encoding: z.literal('base64').optional().describe('For sending the bytes as saved.'),
          })
          .meta({ title: 'UploadedFile' }),
      )
      .min(1)
      .max(200),
    editions: field.editions
      .optional()
      .describe("The rules and letters that it is written for, if they are not the server's."),
  })
  .meta({ title: 'LevelUpload' });

const problem = z
  .object({
    file: z.string(),
    line: field.count,
    column: field.count,
    code: z.string(),
    message: z.string(),
    fix: z.string().optional(),
    source: z.string().optional(),
  })
  .meta({ title: 'LevelProblem' });

const levelReport = z.object({
  ok: z.boolean(),
  ruleset: z.string().nullable(),
  winnable: z.boolean().nullable(),
  fewestMoves: field.count.nullable().describe('For the whole level, climbs included.'),
  floors: z.array(
    z
      .object({
        rows: field.rows,
        shortest: field.count.nullable(),
        unknown: z
          .boolean()
          .optional()
          .describe('Set where `shortest` is null because the search gave up.'),
      })
      .meta({ title: 'FloorReport' }),
  ),
  warnings: z.array(problem).readonly(),
  errors: z.array(problem).readonly(),
});

export const uploadedLevel = levelReport
  .extend({ id: z.string(), link: z.string() })
  .meta({ title: 'UploadedLevel' });

export const refusedLevel = levelReport
  .omit({ ok: true })
  .extend(errorBody.shape)
  .meta({ title: 'RefusedLevel' })
  .describe('An error, with the report that says where the level is wrong.');

const gameSummary = (gameSet: GameSet) =>
  gameFacts(gameSet)
    .extend({
      status: field.status,
      turn: field.count,
      spectators: field.count,
      hasPlayer: z.boolean().optional().describe('Whether the player is connected.'),
    })
    .meta({ title: 'GameSummary' });

export const gameList = (gameSet: GameSet) =>
  z
    .object({
      games: z.array(gameSummary(gameSet)),
      hidden: z.boolean().optional().describe('This server lists no games.'),
    })
    .meta({ title: 'GameList' });
export const gameDetail = (gameSet: GameSet) =>
  gameSummary(gameSet).extend({ board }).meta({ title: 'GameDetail' });

const turnInQuery = z.string().regex(/^\d+$/).transform(Number).optional();
export const turnRange = z.object({ from: turnInQuery, to: turnInQuery });
export const boardList = z.object({ boards: z.array(board) }).meta({ title: 'BoardList' });

const swing = z.object({ turn: field.count, cost: field.chance }).meta({ title: 'Swing' });

export const review = z
  .object({
    chances: z.array(field.chance).describe('By turn, from 0.'),
    givenAway: z.number().describe('The sum of what each move cost, against the best one.'),
    luck: z
      .number()
      .describe("The sum of what each draw gave or took, against the move's average."),
    mistakes: z.array(
      swing.extend({ key: z.string(), best: z.string() }).meta({ title: 'Mistake' }),
    ),
    badLuck: z.array(swing),
    goodLuck: z
      .array(z.object({ turn: field.count, gain: field.chance }).meta({ title: 'LuckyDraw' }))
      .optional(),
  })
  .meta({ title: 'Review' });

export const health = z
  .object({
    status: z.literal('ok'),
    release: z.string().optional().describe('The version, and the commit if it is known.'),
  })
  .meta({ title: 'Health' });

export type LevelSummary = z.infer<typeof levelSummary>;
export type LevelList = z.infer<typeof levelList>;
export type GameSummary = z.infer<ReturnType<typeof gameSummary>>;
export type GameList = z.infer<ReturnType<typeof gameList>>;
export type GameDetail = z.infer<ReturnType<typeof gameDetail>>;
export type BoardList = z.infer<typeof boardList>;
export type LevelDetail = z.infer<typeof levelDetail>;
export type LevelUpload = z.infer<typeof levelUpload>;
export type LevelReport = z.infer<typeof levelReport>;
export type UploadedLevel = z.infer<typeof uploadedLevel>;
export type Review = z.infer<typeof review>;
