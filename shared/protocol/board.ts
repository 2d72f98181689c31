import * as z from 'zod';
import * as field from './fields.js';

export const board = z
  .object({
    type: z.literal('board'),
    game: z.string(),
    seq: field.count.describe('The last `seq` applied, or 0.'),
    turn: field.count,
    status: field.status,
    reason: field.endReason
      .optional()
      .describe(
        'Why the game was ended. `turn-limit` comes with the last move. `round-over`, `removed` and `superseded` (by a new attempt or round) come in one more board of the same turn. Only a cast ends with `crash` or `hang`.',
      ),
    rows: field.rows.describe('The board as drawn.'),
    info: field.rows.describe('The lines under it.'),
    events: z.array(field.event).readonly(),
    player: field.square,
    monsters: z.array(field.square).readonly(),
    goals: z.array(field.square).readonly().describe('The princess, the ladders or the exits.'),
    inventory: z
      .record(z.string(), field.count)
      .readonly()
      .describe('A maze has `princess`, and a dungeon has `keys` and `apples`.'),
    floor: field.count,
    floors: field.count,
    legal: field.rows.describe('The keys that would be accepted.'),
    open: z.array(field.directionName).readonly().describe('Where the player would really move.'),
    broken: field.rows.optional().describe('Only in a cast: the rules broken so far.'),
    steered: z
      .boolean()
      .optional()
      .describe('Others have made moves in this game, so it counts in no ranking.'),
  })
  .meta({ title: 'Board' })
  .describe('One turn. It stands alone, and is the same for every viewer.');
