import * as z from 'zod';
import { oncePer } from '../basics/once.js';
import { accept, refuse, type Result } from '../basics/result.js';
import type { GameSet } from '../games/game-set.js';
import { parseJsonObject } from './client-messages.js';
import * as field from './fields.js';
import { recordedIn } from './recording-slot.js';

export const REPLAY_FORMAT = 'mazecast-replay';
/** Only a cast needs the second version, so every other game stays readable by the first release. */
export const REPLAY_VERSION = 1;
export const CAST_REPLAY_VERSION = 2;

const castStep = z
  .object({
    key: z
      .string()
      .nullable()
      .optional()
      .describe('Null if not known. Without it, no turn passes.'),
    changes: z
      .array(
        z.tuple([field.count, field.count, z.string()]).meta({ title: 'BoardChange' }).readonly(),
      )
      .readonly()
      .optional()
      .describe('Each is a row, a column, and the text that begins there.'),
    rows: field.rows.optional().describe('For a board of another size.'),
    floor: z.int().positive().optional(),
    floors: z.int().positive().optional(),
    broken: z
      .array(
        z
          .object({ rule: z.string(), text: z.string(), square: field.square.optional() })
          .meta({ title: 'BrokenRule' }),
      )
      .readonly()
      .optional(),
    status: field.status.optional(),
    reason: field.endReason.optional(),
  })
  .meta({ title: 'CastStep' });

export const replay = (gameSet: GameSet) =>
  z
    .object({
      format: z.literal(REPLAY_FORMAT),
      version: z.literal([REPLAY_VERSION, CAST_REPLAY_VERSION]).meta({ title: 'ReplayVersion' }),
      game: z.string().optional(),
      name: z.string().optional(),
      startedAt: z.iso.datetime().optional(),
      rulesetVersion: z.int().positive(),
      level: field.level,
      options: field.options(gameSet),
      seed: field.seed,
      position: field.position.optional().describe('Where a practice game began.'),
      steered: z.boolean().optional().describe('Others have made some of its moves.'),
      keys: z.string().describe('One character for each accepted move.'),
      steps: z
        .array(castStep)
        .readonly()
        .optional()
        .describe('In version 2, a cast: what was drawn. Its keys are empty.'),
      delays: z.array(field.count).optional().describe('Milliseconds before each move or step.'),
      outcome: z
        .object({
          status: field.status,
          turn: field.count,
          reason: field.endReason.optional(),
        })
        .meta({ title: 'Outcome' }),
    })
    .meta({ title: 'Replay' });

export type Replay = z.infer<ReturnType<typeof replay>>;

const UTC_OFFSET = /(?<=\d)(Z|[+-]([01]\d|2[0-3])(:?[0-5]\d)?)$/;
const localTime = z.iso.datetime({ local: true });

/** The server writes UTC. A file may have been through a tool that spells the same moment otherwise. */
const savedReplay = oncePer((gameSet: GameSet) =>
  replay(gameSet).extend({
    startedAt: z
      .string()
      .refine(
        (text) =>
          localTime.safeParse(text.toUpperCase().replace(' ', 'T').replace(UTC_OFFSET, '')).success,
        'expected a date and a time, such as 2025-09-01T09:30:00+02:00',
      )
      .optional(),
  }),
);

export function parseReplay(gameSet: GameSet, text: string): Result<Replay, 'bad-replay'> {
  const recorded = recordedIn(text, 'replay');
  const json = parseJsonObject(recorded ? JSON.stringify(recorded) : text.replace(/^\ufeff/, ''));
  if (!json.ok)
    return refuse('bad-replay', /^\s*</.test(text) ? 'This page holds no replay.' : json.message);
  const { format, version } = json.value;
  if (format !== REPLAY_FORMAT) return refuse('bad-replay', 'This is not a Mazecast replay.');
  if (typeof version === 'number' && version > CAST_REPLAY_VERSION) {
    const message = `This replay has format version ${version}, and this Mazecast reads up to ${CAST_REPLAY_VERSION}. Upgrade it.`;
    return refuse('bad-replay', message);
  }
  const parsed = savedReplay(gameSet).safeParse(json.value);
  if (parsed.success) return accept(parsed.data);
  return refuse('bad-replay', `The replay is damaged: ${field.describeIssues(parsed.error)}`);
}
