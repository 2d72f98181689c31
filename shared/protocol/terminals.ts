// The messages with which a browser plays a hand-in.
import * as z from 'zod';
import { LONGEST_INPUT } from './constants.js';
import * as field from './fields.js';

const { echoedId: id } = field;

export const run = z
  .object({
    type: z.literal('run'),
    id,
    class: field.code,
    key: field.secret.describe("The token of the hand-in's student, or a key of the staff."),
    handIn: z.string().max(64),
    rule: field.slug.optional().describe("The program is given the level of this rule's evidence."),
    requestId: z.string().min(16).max(256).describe('A secret. Repeating it finds the same run.'),
    from: field.count
      .optional()
      .describe('After a lost connection: how much output has come. No new run is begun then.'),
  })
  .meta({ title: 'RunRequest' })
  .describe(
    "Runs a hand-in's program in a terminal. A student's own run is a cast. The answer is `terminal`.",
  );

export const input = z
  .object({
    type: z.literal('input'),
    id,
    text: z.string().max(LONGEST_INPUT),
    at: field.count
      .optional()
      .describe('How much was typed before. With it, a text that is sent twice counts once.'),
  })
  .meta({ title: 'InputRequest' })
  .describe('Types into the terminal. Enter is a carriage return.');

export const stop = z
  .object({ type: z.literal('stop'), id })
  .meta({ title: 'StopRequest' })
  .describe("Ends the terminal's program.");

export const brokenRule = z
  .object({
    rule: field.slug,
    text: z.string().max(1000),
    turn: field.count.describe('When it first broke.'),
    times: field.count,
    rows: field.rows.describe('The board of that turn.'),
    square: field.square.optional(),
  })
  .meta({ title: 'BrokenInTerminal' });

export const terminal = z
  .object({
    type: z.literal('terminal'),
    state: z.enum(['waiting', 'building', 'running', 'ended']).meta({ title: 'TerminalState' }),
    typed: field.count.describe('How much input has come.'),
    needsEnter: z.boolean().optional().describe('Whether the program reads whole lines.'),
    levelFile: z.string().optional().describe('Where its level is, in case it asks.'),
    game: z.string().optional().describe('Its cast, once it has drawn a board.'),
    link: z.string().optional().describe('Where others watch that cast.'),
    spectators: field.count.optional(),
    broken: z.array(brokenRule).readonly(),
    message: z.string().optional().describe('How it ended, or why it is no cast.'),
  })
  .meta({ title: 'Terminal' })
  .describe('How the run of a hand-in stands. It is sent on each change.');

export const output = z
  .object({
    type: z.literal('output'),
    at: field.count.describe('How much was printed before. A slow link may miss some.'),
    text: z.string(),
  })
  .meta({ title: 'Output' })
  .describe('What the program has printed, escape codes included.');

export type BrokenInTerminal = z.infer<typeof brokenRule>;
