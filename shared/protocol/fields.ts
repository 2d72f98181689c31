import * as z from 'zod';
import { DIRECTIONS } from '../engine/grid.js';
import { TILE_KINDS } from '../engine/guide.js';
import { END_REASONS, STATUSES, TONES } from '../engine/scene.js';
import type { GameSet } from '../games/game-set.js';
import { optionFields } from '../games/options.js';
import { ERROR_CODES } from './errors.js';

/** Control characters drive terminals, and direction overrides disguise the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

/** Characters that take up no room or draw as a blank, and marks, which need a letter to sit on. */
const NOTHING_VISIBLE = /^[\s\p{Cf}\p{Default_Ignorable_Code_Point}\p{M}\u2800\ufffc\u{1d159}]+$/u;

/** A tab, as in text pasted from a spreadsheet, counts as a blank. */
export function plainText(longest: number) {
  return z
    .string()
    .overwrite((text) => text.replace(/\t+/g, ' '))
    .trim()
    .min(1, 'must not be empty')
    .refine((text) => !NOTHING_VISIBLE.test(text), 'must have a character that can be seen')
    .max(longest, `must be at most ${longest} characters`)
    .refine((text) => !UNPRINTABLE.test(text), 'must not hold control characters');
}

/** A list that is too long is cut before its items are checked, or zod would word a fault for each of thousands. */
export function shortList<Item extends z.ZodType>(item: Item, most: number) {
  const cut = (list: unknown): unknown => (Array.isArray(list) ? list.slice(0, most + 1) : list);
  return z.preprocess(cut, z.array(item).max(most).readonly());
}

export const name = plainText(64);
export const code = z.string().trim().toUpperCase().min(1).max(64);
export const secret = z.string().min(1).max(256);
export const seed = z.string().max(256);
export const count = z.int().nonnegative();
export const seq = z.int().positive();
export const messageId = z.union([z.number(), z.string().max(64)]).meta({ title: 'MessageId' });
// An unknown field has always been ignored, so an `id` of another kind still is.
export const echoedId = messageId.optional().catch(undefined).describe('An error echoes it.');
export const rows = z.array(z.string()).readonly();
export const square = z.object({ row: count, col: count }).meta({ title: 'Square' });
export const status = z.enum(STATUSES).meta({ title: 'GameStatus' });
export const endReason = z.enum(END_REASONS).meta({ title: 'EndReason' });
export const directionName = z
  .enum(DIRECTIONS.map((direction) => direction.name))
  .meta({ title: 'Direction' });
export const floors = z.int().positive();
const letters = z.record(z.string().max(1), z.string().max(1)).meta({ title: 'Letters' });
const LETTERS =
  "The course's letter for some of the handout's, such as `S` for `W`. Boards are drawn in them.";
const switches = (gameSet: GameSet) => ({
  ...optionFields(gameSet, z.boolean().optional(), z.int().optional()),
  letters: letters.optional().describe(LETTERS),
});
export const editions = z
  .record(
    z.string(),
    z
      .object({
        rules: z.record(
          z.string(),
          z.union([z.number(), z.boolean()]).meta({ title: 'OptionValue' }),
        ),
        letters,
      })
      .meta({ title: 'Edition' }),
  )
  .meta({ title: 'Editions' });
/** The fields of a request that starts a game or a round. */
export const optionChoices = (gameSet: GameSet) => ({
  floors: floors.optional(),
  ...switches(gameSet),
});
/** What a game is played with: see `ChosenOptions`. */
export const options = (gameSet: GameSet) =>
  z
    .object({
      floors,
      ...switches(gameSet),
      diagonal: z.boolean(),
    })
    .meta({ title: 'GameOptions' });
export const event = z
  .object({
    type: z.string(),
    text: z.string(),
    tone: z.enum(TONES).meta({ title: 'Tone' }),
    rule: z.string().optional().describe('For `rule-broken`, in a cast.'),
    square: square.optional().describe('Where that rule broke.'),
  })
  .meta({ title: 'GameEvent' });
export const errorCode = z.enum(ERROR_CODES).meta({ title: 'ErrorCode' });
export const verdict = z.enum(['pass', 'variant', 'fail', 'unknown']).meta({ title: 'Verdict' });
/** The id of a game, or of one of its rules or variants. */
export const slug = z.string().regex(/^[a-z\d-]{1,40}$/, 'must be an id such as "dragon-walls"');

export const rule = z.object({ id: z.string(), demand: z.string() }).meta({ title: 'Rule' });

export const chance = z.number().min(0).max(1);
export const position = z
  .object({
    player: square,
    monsters: z.array(square).readonly(),
    inventory: z.record(z.string(), count).readonly(),
  })
  .meta({ title: 'Position' });

export const level = z
  .object({
    name: z.string(),
    ruleset: z.string(),
    floors: z.array(rows).readonly(),
  })
  .meta({ title: 'Level' });

export const guide = z
  .object({
    title: z.string(),
    goal: z.string(),
    tiles: z
      .array(
        z
          .object({
            symbols: z.string(),
            name: z.string(),
            kind: z.enum(TILE_KINDS).meta({ title: 'TileKind' }),
          })
          .meta({ title: 'Tile' }),
      )
      .readonly(),
    commands: z
      .array(z.object({ key: z.string(), name: z.string() }).meta({ title: 'Command' }))
      .readonly(),
    options: z
      .array(
        z
          .object({ name: z.string(), label: z.string(), help: z.string() })
          .meta({ title: 'OptionHelp' }),
      )
      .readonly()
      .optional()
      .describe('The switches that `start` takes for this game, each as a field of that name.'),
    numbers: z
      .array(
        z
          .object({
            name: z.string(),
            label: z.string(),
            help: z.string(),
            usual: z.int(),
            least: z.int(),
            most: z.int(),
          })
          .meta({ title: 'NumberHelp' }),
      )
      .readonly()
      .optional()
      .describe('Its options that are whole numbers.'),
  })
  .meta({ title: 'Guide' });

/** Names each wrong field, without echoing values: one of them may be a secret. */
export function describeIssues(error: z.ZodError): string {
  const issues = error.issues.slice(0, 5).map(({ path, message }) => {
    const reason = message
      .replace(/^Invalid input: /, '')
      .replace('expected int, received number', 'expected a whole number')
      .replace('received undefined', 'but it is missing');
    return path.length === 0 ? reason : `"${path.join('.')}": ${reason}`;
  });
  return `${issues.join('; ')}.`;
}
