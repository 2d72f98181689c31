// What a server and its runners tell each other. A runner is where strangers' code runs, so the server checks all that it says.
import * as z from 'zod';
import type { Rows } from '../engine/grid.js';
import { LEVEL_LIMITS } from '../engine/level.js';
import { CAST_ENDINGS } from '../referee/cast-judge.js';
import * as field from './fields.js';
import { report, sourceFiles, verdictsSoFar } from './hand-ins.js';
import { brokenRule } from './terminals.js';

export interface Job {
  readonly ruleset: string;
  /** That of the server's rules, which a runner must have too. */
  readonly version?: number | undefined;
  /** The text of the class's course file. */
  readonly course: string | undefined;
  /** Tells that text from the class's earlier and later ones. */
  readonly courseNumber: number | undefined;
  /** Each `content` is in base64. */
  readonly files: readonly { readonly name: string; readonly content: string }[];
  /** For a terminal: the level to play, in place of the hand-in's own. */
  readonly floors?: readonly Rows[] | undefined;
}

export const runnerFacts = z.object({
  /** How many of each it takes at once. */
  checks: z.int().min(1).max(256),
  terminals: z.int().min(1).max(256),
  languages: z.array(z.string().max(40)).max(20),
});

export const checkResult = z.object({
  report,
  sources: sourceFiles,
  /** The `courseNumber` of its job. */
  course: field.count.optional(),
});

const board = field.shortList(z.string().max(LEVEL_LIMITS.cols), LEVEL_LIMITS.rows);

export const terminalNews = z.discriminatedUnion('type', [
  z.object({ type: z.literal('building') }),
  z.object({
    type: z.literal('running'),
    needsEnter: z.boolean(),
    levelFile: z.string().max(255).optional(),
  }),
  z.object({ type: z.literal('output'), text: z.string() }),
  /** The turns that follow are of a new game on this level. */
  z.object({ type: z.literal('level'), name: field.name, floors: z.array(board) }),
  z.object({
    type: z.literal('turn'),
    key: z.string().max(1).optional(),
    rows: board.optional(),
    ending: z.enum(CAST_ENDINGS).optional(),
    floors: field.floors.optional(),
  }),
  z.object({ type: z.literal('broken'), broken: field.shortList(brokenRule, 50) }),
  z.object({ type: z.literal('ended'), message: z.string().max(2000) }),
]);

export const fromRunner = z.discriminatedUnion('type', [
  /** How a check stands. It has no verdicts when it has just begun or ended. */
  z.object({ type: z.literal('check'), id: z.string(), soFar: verdictsSoFar.optional() }),
  z.object({ type: z.literal('terminal'), id: z.string(), news: terminalNews.optional() }),
]);

/** `id` is that of a job. A terminal's two ends also send empty letters, to show that they are still there. */
export type ToRunner =
  | { readonly type: 'input'; readonly id: string; readonly text: string }
  | { readonly type: 'stop'; readonly id: string };

/** A server's own runner is sent its jobs too, and answers with these as well. */
export type ToOwnRunner =
  ToRunner | { readonly type: 'check' | 'terminal'; readonly id: string; readonly job: Job };
export type FromOwnRunner =
  | FromRunner
  | { readonly type: 'ready'; readonly facts: RunnerFacts; readonly warnings: readonly string[] }
  | { readonly type: 'refused'; readonly message: string }
  | { readonly type: 'result'; readonly id: string; readonly result?: CheckResult };

/** With Redis, all that a runner needs is named so. */
export const QUEUE_PREFIX = 'mazecast:queue';
export const QUEUE = {
  checks: 'checks',
  terminals: 'terminals',
  /** The set of the runners' ids. Each has its facts under this key and its id, for as long as it renews them. */
  runners: `${QUEUE_PREFIX}:runners`,
  /** Channels are shared by all of a Redis's databases. `topic` is `checks`, or a terminal's id. */
  channel: (database: number, to: 'server' | 'runner', topic: string): string =>
    `${database}:${QUEUE_PREFIX}:${to}:${topic}`,
  beatMs: 2000,
  /** Whoever has been silent for so long is taken to be gone. */
  silenceMs: 8000,
} as const;

export type RunnerFacts = z.infer<typeof runnerFacts>;
export type CheckResult = z.infer<typeof checkResult>;
export type TerminalNews = z.infer<typeof terminalNews>;
export type FromRunner = z.infer<typeof fromRunner>;
