import { z } from 'zod';
import { classSettings } from './class-messages.js';
import * as field from './fields.js';

export const newClass = z.object({ name: field.name });

export const classFacts = z.object({
  code: z.string().describe('For students.'),
  name: z.string(),
  link: z.string().describe('Where students join.'),
});

export const createdClass = classFacts.extend({
  key: z.string().describe('For the instructor alone. It is given once.'),
});

const student = z.string().max(64);

export const classControl = z.discriminatedUnion('action', [
  classSettings
    .partial()
    .extend({ action: z.literal('set') })
    .strict(),
  z.object({
    action: z.literal('start-round'),
    level: z.string().min(1).max(255),
    ...field.optionChoices,
    sharedSeed: z.boolean().optional().describe('One hidden seed for all.'),
    seed: field.seed.optional().describe('That seed, if it should not be a random one.'),
  }),
  z.object({ action: z.literal('end-round') }),
  z.object({ action: z.literal('announce'), text: field.plainText(280).nullable() }),
  z.object({ action: z.literal('spotlight'), student: student.nullable() }),
  z.object({ action: z.literal('rename'), student, name: field.name }),
  z.object({ action: z.literal('release'), student }),
  z.object({ action: z.literal('remove'), student }),
]);

export const done = z.object({});

export const classmates = z.object({
  classmates: z.array(z.object({ name: z.string(), game: z.string() })),
});

const attempt = z.object({
  game: z.string(),
  round: field.count.nullable(),
  level: z.string(),
  status: field.status,
  turns: field.count,
});

export const attemptList = z.object({ attempts: z.array(attempt) });

export const classResults = z.object({
  results: z.array(
    attempt.extend({
      student: z.string(),
      attempts: field.count,
      seconds: field.count,
      givenAway: z
        .number()
        .nullable()
        .describe('The chance lost to mistakes, where there are odds.'),
      rank: field.count.nullable(),
      replay: z.string(),
    }),
  ),
});

export type ClassFacts = z.infer<typeof classFacts>;
export type CreatedClass = z.infer<typeof createdClass>;
export type ClassControl = z.infer<typeof classControl>;
export type Classmates = z.infer<typeof classmates>;
export type AttemptList = z.infer<typeof attemptList>;
export type ClassResults = z.infer<typeof classResults>;
