// What `mazecast referee --class` tells an instructor. It comes from a student's machine, so every part is bounded.
import * as z from 'zod';
import * as field from './fields.js';

export const CHECKLIST_LIMITS = {
  rules: 50,
  message: 1000,
  text: 2000,
  keys: 500,
  rows: 40,
  cols: 80,
  files: 3,
};

const text = z.string().max(CHECKLIST_LIMITS.text);
const message = z.string().max(CHECKLIST_LIMITS.message);
const rows = field.shortList(z.string().max(CHECKLIST_LIMITS.cols), CHECKLIST_LIMITS.rows);

const evidence = z
  .object({
    files: z
      .record(z.string().max(255), text)
      .refine((files) => Object.keys(files).length <= CHECKLIST_LIMITS.files, 'has too many files'),
    keys: z.string().max(CHECKLIST_LIMITS.keys),
    before: rows,
    after: rows,
    allowed: rows.optional(),
    square: field.square.optional(),
    output: text.optional(),
  })
  .meta({ title: 'Evidence' });

export const checklist = z
  .object({
    ruleset: field.slug,
    problem: message.optional().describe('Why the program could not be refereed.'),
    output: text.optional().describe('What the build or the program printed then.'),
    rules: field
      .shortList(
        z
          .object({
            id: field.slug,
            verdict: field.verdict,
            message,
            evidence: evidence.optional(),
          })
          .meta({ title: 'RuleResult' }),
        CHECKLIST_LIMITS.rules,
      )
      .describe('A rule that is left out keeps its last verdict.'),
  })
  .meta({ title: 'Checklist' });

export const checklistRow = z
  .object({
    student: z.string(),
    name: z.string(),
    released: z.boolean(),
    absent: z.boolean().optional().describe('They have not come to this lesson yet.'),
    ruleset: z.string(),
    at: field.count.describe('When it was sent, in milliseconds since 1970.'),
    lesson: field.count.optional().describe('The lesson in which it was sent.'),
    number: field.count.optional().describe('It stands for the student where names are hidden.'),
    runs: field.count,
    hasProblem: z.boolean().describe('The program could not be built or played.'),
    castSince: z.boolean().optional().describe('They have begun a cast since, so it runs by now.'),
    handIn: z
      .string()
      .optional()
      .describe('The hand-in that the server has refereed. Without it, the row is self-reported.'),
    isStale: z.boolean().optional().describe('The course file has changed since that verdict.'),
    isWaiting: z.boolean().optional().describe('A hand-in of theirs waits for its verdict.'),
    verdicts: z.record(z.string(), field.verdict),
    failedRuns: z.record(z.string(), field.count).describe('By rule: how many runs in a row.'),
  })
  .meta({ title: 'ChecklistRow' });

export const checklists = z
  .object({
    type: z.literal('checklists'),
    rows: z.array(checklistRow).describe('Those that have changed.'),
    otherRows: z
      .array(checklistRow)
      .optional()
      .describe("The same students' older checklists, of other games."),
    gone: z.array(z.string()).describe('The ids of students who have been removed.'),
    isWhole: z.boolean().describe('The rows take the place of all earlier ones.'),
  })
  .meta({ title: 'Checklists' })
  .describe("For the instructor: each student's last checklist.");

export type Checklist = z.infer<typeof checklist>;
export type ChecklistRow = z.infer<typeof checklistRow>;
