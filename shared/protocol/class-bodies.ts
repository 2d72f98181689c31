import * as z from 'zod';
import { oncePer } from '../basics/once.js';
import type { GameSet } from '../games/game-set.js';
import { classSettings, takesHandIns } from './class-messages.js';
import * as field from './fields.js';
import { LECTURE_CONTROLS } from './lecture.js';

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

const student = z.string().max(64);

export const classControl = oncePer((gameSet: GameSet) =>
  z
    .discriminatedUnion('action', [
      classSettings
        .partial()
        .extend({ action: z.literal('set').describe('Changes the settings that are given.') })
        .strict()
        .meta({ title: 'SetControl' }),
      z
        .object({
          action: z
            .literal('start-round')
            .describe('Ends all games, and starts everyone on one level.'),
          level: z.string().min(1).max(255),
          ...field.optionChoices(gameSet),
          sharedSeed: z.boolean().optional().describe('One hidden seed for all.'),
          seed: field.seed.optional().describe('That seed, if it should not be a random one.'),
        })
        .meta({ title: 'StartRoundControl' }),
      z
        .object({ action: z.literal('end-round').describe('Ends the round.') })
        .meta({ title: 'EndRoundControl' }),
      z
        .object({
          action: z
            .literal('new-lesson')
            .describe(
              'Ends the round and all games, and takes down the announcement and the spotlight.',
            ),
          releaseNames: z.boolean().optional().describe('Every name can then be claimed again.'),
        })
        .meta({ title: 'NewLessonControl' }),
      z
        .object({
          action: z
            .literal('announce')
            .describe('Puts a text above every board. Null takes it down.'),
          text: field.plainText(280).nullable(),
        })
        .meta({ title: 'AnnounceControl' }),
      z
        .object({
          action: z.literal('course').describe("Sets the class's course file for one game."),
          ruleset: field.slug,
          text: z.string().max(4000).nullable().describe('A course file. Null takes it away.'),
        })
        .meta({ title: 'CourseControl' }),
      z
        .object({
          action: z
            .literal('run-again')
            .describe("Referees each student's newest hand-in again, by the present course file."),
          ruleset: field.slug.optional().describe('The default is every game.'),
        })
        .meta({ title: 'RunAgainControl' }),
      z
        .object({
          action: z
            .literal('spotlight')
            .describe(
              "Shows one student's game to the class. The `student` is an id from `roster`, or null to stop.",
            ),
          student: student.nullable(),
        })
        .meta({ title: 'SpotlightControl' }),
      z
        .object({
          action: z.literal('rename').describe("Changes a student's name."),
          student,
          name: field.name,
        })
        .meta({ title: 'RenameControl' }),
      z
        .object({
          action: z.literal('release').describe('Lets a name be claimed again.'),
          student: student.nullable().describe('Null releases every name.'),
        })
        .meta({ title: 'ReleaseControl' }),
      z
        .object({
          action: z
            .literal('remove')
            .describe("Ends a student's game, and takes them out of the class."),
          student,
        })
        .meta({ title: 'RemoveControl' }),
      z
        .object({
          action: z
            .literal('merge')
            .describe('Makes one student of two, with all their results. It cannot be undone.'),
          student,
          into: student.describe('The one whose name and id stay.'),
        })
        .meta({ title: 'MergeControl' }),
      z
        .object({
          action: z.literal('reply').describe('Answers one student alone, and lowers their hand.'),
          student,
          text: field.plainText(280).nullable().describe('Null only lowers the hand.'),
        })
        .meta({ title: 'ReplyControl' }),
      z
        .object({
          action: z
            .literal('numbers')
            .describe('Numbers the rows and columns of every game in the spotlight.'),
          show: z.boolean(),
        })
        .meta({ title: 'NumbersControl' }),
      ...LECTURE_CONTROLS,
    ])
    .meta({ title: 'ClassControl' }),
);

export const done = z.object({}).meta({ title: 'Done' });

export const classmates = z
  .object({
    classmates: z.array(
      z.object({ name: z.string(), game: z.string() }).meta({ title: 'Classmate' }),
    ),
  })
  .meta({ title: 'ClassmateList' });

const attempt = z
  .object({
    game: z.string(),
    round: field.count.nullable(),
    level: z.string(),
    status: field.status,
    turns: field.count,
  })
  .meta({ title: 'Attempt' });

export const attemptList = z
  .object({
    attempts: z.array(attempt),
    casts: z
      .array(
        attempt
          .extend({
            broken: z.array(z.string()).optional().describe('The rules that it broke.'),
          })
          .meta({ title: 'CastAttempt' }),
      )
      .optional()
      .describe('The last ten. They count in no results.'),
  })
  .meta({ title: 'AttemptList' });

const absence = z
  .object({
    student: z.string(),
    lesson: field.count,
    round: field.count.nullable().describe('Null for a lesson that had no round.'),
    level: z.string().nullable(),
    date: z.iso.datetime().nullable(),
  })
  .meta({ title: 'Absence' });

export const classResults = (gameSet: GameSet) =>
  z
    .object({
      results: z.array(
        attempt
          .extend({
            student: z.string(),
            attempts: field.count,
            seconds: field.count.describe('Of play, without pauses and absence.'),
            givenAway: z
              .number()
              .nullable()
              .describe('The chance lost to mistakes, where there are odds.'),
            rank: field.count
              .nullable()
              .describe('Null outside rounds, without a move, and if it was steered.'),
            replay: z.string(),
            lesson: field.count.describe('Counts from 1.'),
            date: z.iso.datetime().describe('When the game began.'),
            options: field.options(gameSet),
            progress: z.number().min(0).max(1),
            steered: z.boolean().optional().describe('Others have made moves in it.'),
            unreviewed: z
              .boolean()
              .optional()
              .describe('The solver was busy or has failed, so `givenAway` is null this time.'),
          })
          .meta({ title: 'StudentResult' }),
      ),
      absences: z
        .array(absence)
        .describe('The students who have no game in a round, or who did nothing in a lesson.'),
      unreadable: z
        .array(absence)
        .optional()
        .describe(
          'One for each attempt that is left out, because it is damaged or its rules are not loaded.',
        ),
    })
    .meta({ title: 'ClassResults' });

export type ClassFacts = z.infer<typeof classDetail>;
export type NewStudent = z.infer<typeof newStudent>;
export type AssistantList = z.infer<typeof assistantList>;
export type CreatedAssistant = z.infer<typeof createdAssistant>;
export type ReleasedNames = z.infer<typeof releasedNames>;
export type HandRequest = z.infer<typeof handRequest>;
export type EnrolledStudent = z.infer<typeof enrolledStudent>;
export type CreatedClass = z.infer<typeof createdClass>;
export type ClassControl = z.infer<ReturnType<typeof classControl>>;
export type Classmates = z.infer<typeof classmates>;
export type AttemptList = z.infer<typeof attemptList>;
export type ClassResults = z.infer<ReturnType<typeof classResults>>;
export type SpotlightLink = z.infer<typeof spotlightLink>;
export type SpotlightGame = z.infer<typeof spotlightGame>;
