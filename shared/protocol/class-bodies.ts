import * as z from 'zod';
import { takesHandIns } from './class-messages.js';
import * as field from './fields.js';

export const newClass = z.object({ name: field.name }).meta({ title: 'NewClass' });

export const classFacts = z.object({
  code: z.string().describe('For students.'),
  name: z.string(),
  link: z.string().describe('Where students join.'),
});

export const classDetail = classFacts
  .extend({
    courses: z.record(z.string(), z.string()).optional().describe('Its course files, by ruleset.'),
    editions: field.editions.optional().describe('The rules and letters in them.'),
    handIns: takesHandIns.optional(),
  })
  .meta({ title: 'ClassDetail' });

export const spotlightLink = z
  .object({
    id: z.string(),
    link: z.string().describe("Other sites may frame it. It does not give the class's code away."),
  })
  .meta({ title: 'SpotlightLink' });

export const spotlightGame = z
  .object({ game: z.string().nullable().describe('Null while nobody is in the spotlight.') })
  .meta({ title: 'SpotlightGame' });

export const newStudent = z
  .object({
    name: field.name.optional().describe('Not needed with a student token.'),
    requestId: z
      .string()
      .min(16)
      .max(256)
      .optional()
      .describe('A secret. Repeating it gives the same token.'),
  })
  .meta({ title: 'NewStudent' });

export const enrolledStudent = z
  .object({
    name: z.string(),
    token: z.string().describe('It holds the name, as the `student` of `joined` does.'),
    link: z.string().describe('A secret link that gives a browser or a terminal this name.'),
  })
  .meta({ title: 'EnrolledStudent' });

export const releasedNames = z
  .object({ names: z.array(z.string()) })
  .meta({ title: 'ReleasedNames' });

export const handRequest = z
  .object({ raised: z.boolean(), note: field.plainText(140).optional() })
  .meta({ title: 'HandRequest' });

export const createdClass = classFacts
  .extend({
    key: z.string().describe('For the instructor alone. It is given once.'),
  })
  .meta({ title: 'CreatedClass' });

export const newAssistant = z.object({ name: field.name }).meta({ title: 'NewAssistant' });

const assistant = z.object({ id: z.string(), name: z.string() });

export const assistantList = z
  .object({ assistants: z.array(assistant.meta({ title: 'Assistant' })) })
  .meta({ title: 'AssistantList' });

export const createdAssistant = assistant
  .extend({
    key: z.string().describe("It is used as the class's key is, and is given once."),
    link: z.string().describe('The secret link that holds that key.'),
  })
  .meta({ title: 'CreatedAssistant' });

export const done = z.object({}).meta({ title: 'Done' });

export const classmates = z
  .object({
    classmates: z.array(
      z.object({ name: z.string(), game: z.string() }).meta({ title: 'Classmate' }),
    ),
  })
  .meta({ title: 'ClassmateList' });

export type ClassFacts = z.infer<typeof classDetail>;
export type NewStudent = z.infer<typeof newStudent>;
export type AssistantList = z.infer<typeof assistantList>;
export type CreatedAssistant = z.infer<typeof createdAssistant>;
export type ReleasedNames = z.infer<typeof releasedNames>;
export type HandRequest = z.infer<typeof handRequest>;
export type EnrolledStudent = z.infer<typeof enrolledStudent>;
export type CreatedClass = z.infer<typeof createdClass>;
export type Classmates = z.infer<typeof classmates>;
export type SpotlightLink = z.infer<typeof spotlightLink>;
export type SpotlightGame = z.infer<typeof spotlightGame>;
