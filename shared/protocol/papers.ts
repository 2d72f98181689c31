// The marking desk. A paper is one student's part of a course site's download, with what markers have decided on it.
import * as z from 'zod';
import { SITES } from '../marking/sites.js';
import { HAND_IN_SIZE, PAPER_SIZE } from './constants.js';
import * as field from './fields.js';
import { handInFile } from './hand-ins.js';

const line = z.string().max(1000);
const base64 = z.string().regex(/^[\w+/=\s-]*$/, 'must be base64');

const accounted = z
  .object({
    path: line,
    name: line.optional().describe('The name under which it is marked.'),
    why: line.optional().describe('Why it is not marked.'),
  })
  .meta({ title: 'AccountedFile' });

const bundle = z
  .object({
    site: z.enum(SITES).meta({ title: 'CourseSite' }),
    student: z
      .object({ name: line.min(1), id: line.min(1), late: z.boolean() })
      .meta({ title: 'SiteStudent' }),
    place: line.describe('Where their files lie in the download.'),
    feedback: line.describe('The name under which the site takes their feedback back.'),
    files: field.shortList(accounted, PAPER_SIZE.listed),
    doubt: line.optional(),
  })
  .meta({ title: 'Bundle' });

const picture = z.object({ name: line, content: base64 }).meta({ title: 'Picture' });
export const pictures = z
  .object({ pictures: field.shortList(picture, PAPER_SIZE.pictures) })
  .meta({ title: 'Pictures' });

export const newPaper = z
  .object({
    ruleset: field.slug,
    download: line.describe("The download's name."),
    bundle,
    files: field.shortList(handInFile, HAND_IN_SIZE.files),
    pictures: pictures.shape.pictures.optional(),
    problem: line.optional().describe('Why its files could not be sent. It is then not refereed.'),
    strays: field
      .shortList(accounted, PAPER_SIZE.listed)
      .optional()
      .describe("The download's files that are nobody's. One paper brings them."),
    goBack: z
      .boolean()
      .optional()
      .describe('Take these files even if newer ones have replaced them.'),
  })
  .meta({ title: 'NewPaper' });

export const acceptedPaper = z
  .object({
    id: z.string(),
    isUnchanged: z.boolean().describe('It had these files, and keeps its verdict.'),
    isOlder: z
      .boolean()
      .optional()
      .describe('Newer files have replaced these, and the paper stays as it is.'),
  })
  .meta({ title: 'AcceptedPaper' });

const decided = z.object({
  about: z
    .string()
    .max(100)
    .describe('`rule:ID`, `item:NAME`, `mark` for the whole, or `comment`.'),
  verdict: z
    .enum(['pass', 'fail'])
    .meta({ title: 'DecidedVerdict' })
    .optional()
    .describe('For a rule.'),
  points: z.number().min(0).optional().describe('For an item, or the whole.'),
  text: z
    .string()
    .trim()
    .max(PAPER_SIZE.text, `must be at most ${PAPER_SIZE.text} characters`)
    .optional()
    .describe('The reason, or the comment. The student reads it.'),
});

export const newDecision = decided
  .extend({
    after: field.count.describe('The `number` of the decision that it replaces, or 0.'),
    evidence: z.string().max(200).describe("The paper's `evidence`, as the marker has seen it."),
  })
  .meta({ title: 'NewDecision' });

export const decision = decided
  .extend({
    number: field.count,
    by: z.string(),
    at: field.count,
    isFlagged: z.boolean().describe('Its evidence has changed since.'),
  })
  .meta({ title: 'Decision' });

export const paper = z
  .object({
    id: z.string(),
    bundle,
    handIn: z.string().describe('Gives its report and its source, and plays it.'),
    isWaiting: z.boolean().describe('For the referee.'),
    checkedAt: field.count.optional(),
    hasProblem: z.boolean().optional(),
    verdicts: z.record(z.string(), field.verdict),
    isStale: z
      .boolean()
      .describe('The course file has changed since, in a way that needs a new run.'),
    fingerprint: z.string().optional().describe('Papers with the same source have the same.'),
    pictures: field.count,
    evidence: z.string().describe('It changes with its files and its verdicts.'),
    decisions: z.array(decision).readonly().describe('One that says nothing has been withdrawn.'),
  })
  .meta({ title: 'Paper' });

export const paperList = z
  .object({
    version: field.count,
    isWhole: z.boolean().describe('If not, it has only the papers that have changed.'),
    items: z
      .array(
        z
          .object({ name: z.string(), points: z.number(), rules: field.rows })
          .meta({ title: 'RubricItem' }),
      )
      .readonly(),
    hasRubric: z.boolean(),
    papers: z.array(paper),
    counts: z.record(z.string(), field.count).describe('How many papers each game has.'),
  })
  .meta({ title: 'PaperList' });

export const papersToRun = z
  .object({
    ruleset: field.slug,
    paper: z
      .string()
      .max(64)
      .optional()
      .describe('The default is all, which only the instructor may ask for.'),
  })
  .meta({ title: 'PapersToRun' });

export const marksRequest = z
  .object({
    ruleset: field.slug,
    gradebook: z
      .object({
        name: line,
        content: base64,
        column: line.optional().describe('A part of its heading, where there are several.'),
      })
      .meta({ title: 'Gradebook' })
      .optional(),
  })
  .meta({ title: 'MarksRequest' });

export const marks = z
  .object({
    notes: field.rows,
    zip: z.string().describe('The files of `mazecast mark`, in base64.'),
  })
  .meta({ title: 'Marks' });

export type NewPaper = z.infer<typeof newPaper>;
export type AcceptedPaper = z.infer<typeof acceptedPaper>;
export type Pictures = z.infer<typeof pictures>;
export type NewDecision = z.infer<typeof newDecision>;
export type PaperDecision = z.infer<typeof decision>;
export type Paper = z.infer<typeof paper>;
export type PaperList = z.infer<typeof paperList>;
export type PapersToRun = z.infer<typeof papersToRun>;
export type MarksRequest = z.infer<typeof marksRequest>;
export type Marks = z.infer<typeof marks>;
