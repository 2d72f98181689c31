import { z } from 'zod';
import { accept, refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import { parseJsonObject } from './client-messages.js';
import * as field from './fields.js';

export const REPLAY_FORMAT = 'mazecast-replay';
export const REPLAY_VERSION = 1;

export const replay = z.object({
  format: z.literal(REPLAY_FORMAT),
  version: z.literal(REPLAY_VERSION),
  game: z.string().optional(),
  name: z.string().optional(),
  startedAt: z.iso.datetime().optional(),
  rulesetVersion: z.int().positive(),
  level: field.level,
  options: field.options,
  seed: field.seed,
  position: field.position.optional().describe('Where a practice game began.'),
  keys: z.string().describe('One character for each accepted move.'),
  delays: z.array(field.count).optional().describe('Milliseconds before each move.'),
  outcome: z.object({
    status: field.status,
    turn: field.count,
    reason: field.endReason.optional(),
  }),
});

export type Replay = z.infer<typeof replay>;

export function parseReplay(text: string): Result<Replay, 'bad-replay'> {
  const json = parseJsonObject(text.replace(/^\ufeff/, ''));
  if (!json.ok) return refuse('bad-replay', json.message);
  const { format, version } = json.value;
  if (format !== REPLAY_FORMAT) return refuse('bad-replay', 'This is not a Mazecast replay.');
  if (typeof version === 'number' && version > REPLAY_VERSION) {
    const message = `This replay has format version ${version}, and this Mazecast reads up to ${REPLAY_VERSION}. Upgrade it.`;
    return refuse('bad-replay', message);
  }
  const parsed = replay.safeParse(json.value);
  if (parsed.success) return accept(parsed.data);
  return refuse('bad-replay', `The replay is damaged: ${field.describeIssues(parsed.error)}`);
}
