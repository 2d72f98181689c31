// What a student hands in from the browser, and what comes of it.
import * as z from 'zod';
import { HAND_IN_SIZE } from './constants.js';
import * as field from './fields.js';

const MOST_FOLDERS = 30;
/** File systems count bytes, and a character has up to three. */
const LONGEST_STEP = 255;

const bytesIn = (text: string): number => encodeURI(text).replace(/%../g, '.').length;

const path = field
  .plainText(1000)
  .overwrite((name) => name.replaceAll('\\', '/').replace(/^(\.\/)+/, ''))
  .refine(
    (name) => name.split('/').every((step) => !['', '.', '..'].includes(step)),
    'must be a path within the hand-in, such as src/Main.java',
  )
  .refine((name) => name.split('/').length <= MOST_FOLDERS, 'lies too many folders deep')
  .refine(
    (name) =>
      /\p{Cs}/u.test(name) || name.split('/').every((step) => bytesIn(step) <= LONGEST_STEP),
    'is too long',
  );

export const handInFile = z
  .object({
    name: path.describe('It may be a path, such as `src/Main.java`, or name an archive.'),
    content: z.string(),
    encoding: z.literal('base64').optional().describe('For sending the bytes as saved.'),
  })
  .meta({ title: 'HandInFile' });

export const newHandIn = z
  .object({
    ruleset: field.slug,
    files: field
      .shortList(handInFile, HAND_IN_SIZE.files)
      .refine(({ length }) => length > 0, 'is empty'),
  })
  .meta({ title: 'NewHandIn' });

export const acceptedHandIn = z.object({ id: z.string() }).meta({ title: 'AcceptedHandIn' });

const texts = z.array(z.string()).readonly();

const evidence = z
  .object({
    files: z.record(z.string(), z.string()).describe('The level, as the program was given it.'),
    floors: z
      .array(field.rows)
      .readonly()
      .optional()
      .describe("The same in the handout's letters."),
    keys: z.string(),
    before: field.rows,
    after: field.rows,
    allowed: field.rows
      .optional()
      .describe("For a game of one's own: the nearest board that its rules allow."),
    boards: z
      .array(z.object({ turn: field.count, rows: field.rows }).meta({ title: 'DrawnBoard' }))
      .readonly()
      .optional()
      .describe('The last boards that it drew. `turn` counts the keys before each.'),
    square: field.square.optional(),
    output: z.string().optional(),
  })
  .meta({ title: 'ReportEvidence' });

const verdictOnRule = z.object({ id: field.slug, verdict: field.verdict });
export const verdictsSoFar = field.shortList(verdictOnRule.meta({ title: 'VerdictSoFar' }), 50);

export const report = z
  .looseObject({
    release: z.string(),
    ruleset: z.string(),
    ok: z.boolean(),
    problem: z.string().optional().describe('Why the program could not be refereed.'),
    output: z.string().optional().describe('What the build or the program printed then.'),
    isMachineFault: z.boolean().optional().describe('The problem does not lie with the hand-in.'),
    rules: field.shortList(
      verdictOnRule
        .extend({
          demand: z.string(),
          message: z.string(),
          worth: z.number(),
          variants: texts.optional(),
          evidence: evidence.optional(),
        })
        .meta({ title: 'ReportedRule' }),
      50,
    ),
    skipped: texts,
    points: z
      .object({ earned: z.number(), outOf: z.number(), setAside: z.number() })
      .meta({ title: 'Points' }),
    levels: z
      .array(
        z
          .object({ path: z.string(), ok: z.boolean(), problems: texts })
          .meta({ title: 'OwnLevel' }),
      )
      .readonly(),
    rubric: z.looseObject({ total: z.number() }).meta({ title: 'ScoredRubric' }).optional(),
    style: texts.optional(),
    assumed: texts.optional(),
    changed: texts.optional(),
    otherPrograms: texts.optional(),
  })
  .meta({ title: 'Report' });

export const sourceFiles = z
  .array(z.object({ name: z.string(), text: z.string() }).meta({ title: 'SourceFile' }))
  .readonly();

export const handInSource = z.object({ files: sourceFiles }).meta({ title: 'HandInSource' });

export const handInState = z.enum(['queued', 'running', 'done']).meta({ title: 'HandInState' });

const handInFacts = z.object({
  id: z.string(),
  ruleset: z.string(),
  at: field.count.describe('When it was accepted, in milliseconds since 1970.'),
  state: handInState,
  replacedBy: z.string().optional().describe('The newer one that took its place in the queue.'),
});

export const handInDetail = handInFacts
  .extend({
    place: z.int().positive().optional().describe('In the queue. The next to be run has 1.'),
    hasRunner: z.boolean().optional().describe('Until it is done: whether any runner is there.'),
    soFar: verdictsSoFar.optional().describe('While it runs. The report may still differ.'),
    report: report.optional().describe('Once it is done. It is that of `referee --json`.'),
  })
  .meta({ title: 'HandInDetail' });

export const handInList = z
  .object({
    handIns: z
      .array(
        handInFacts
          .extend({
            hasProblem: z.boolean().optional().describe('It could not be built or played.'),
            isMachineFault: z.boolean().optional(),
            verdicts: z.record(z.string(), field.verdict).optional(),
          })
          .meta({ title: 'HandInSummary' }),
      )
      .describe('The newest first.'),
    languages: z.array(z.string()).describe('Those that the runners have. Empty without a runner.'),
    games: z.array(
      z
        .object({
          ruleset: z.string(),
          guide: field.guide,
          rules: z.array(field.rule).describe("Without those that the class's course file skips."),
        })
        .meta({ title: 'RefereedGame' }),
    ),
  })
  .meta({ title: 'HandInList' });

export type NewHandIn = z.infer<typeof newHandIn>;
export type HandInReport = z.infer<typeof report>;
export type HandInDetail = z.infer<typeof handInDetail>;
export type HandInList = z.infer<typeof handInList>;
export type HandInSource = z.infer<typeof handInSource>;
export type VerdictsSoFar = z.infer<typeof verdictsSoFar>;
