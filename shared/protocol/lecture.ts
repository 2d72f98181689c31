// What an instructor does with the game in the spotlight.
import * as z from 'zod';
import { board } from './board.js';
import * as field from './fields.js';

const question = z
  .object({
    number: field.count,
    turn: field.count.describe('The turn that it is about.'),
    choices: field.rows.describe('The keys that can be voted for.'),
    seconds: field.count
      .optional()
      .describe('The hall steers: its move is played so long after the first answer.'),
    result: z
      .array(
        z
          .object({
            key: z.string(),
            votes: field.count,
            chance: field.chance
              .nullable()
              .describe('Of winning with perfect play after that move, where it is known.'),
          })
          .meta({ title: 'AnswerResult' }),
      )
      .optional()
      .describe('Once it is revealed.'),
  })
  .meta({ title: 'Question' });

export const lecture = z
  .object({
    type: z.literal('lecture'),
    game: z.string(),
    lit: z.boolean().describe('False once the game has left the spotlight.'),
    rewound: board.optional().describe('The board to show in place of the newest.'),
    rings: z.array(field.square).readonly(),
    numbers: z.boolean().describe('Whether to number the rows and columns.'),
    steerer: z
      .object({
        viewer: z.string().describe('As in `joined`.'),
        name: z.string().optional().describe("A student's name."),
      })
      .meta({ title: 'Steerer' })
      .optional()
      .describe("Who has the controls in the player's place."),
    question: question.optional(),
    played: z
      .object({ key: z.string(), votes: field.count, of: field.count })
      .meta({ title: 'PlayedAnswer' })
      .optional()
      .describe("Given if the last move was the hall's."),
  })
  .meta({ title: 'Lecture' })
  .describe(
    'For the player and the spectators of the game in the spotlight: all that the instructor has done with it. It stands alone.',
  );

export const LECTURE_CONTROLS = [
  z
    .object({
      action: z
        .literal('ask')
        .describe('Asks the hall for the next move on the board that is shown.'),
      seconds: z
        .int()
        .min(1)
        .max(60)
        .optional()
        .describe('Lets the hall steer the live game, with so long for each answer.'),
    })
    .meta({ title: 'AskControl' }),
  z
    .object({
      action: z
        .literal('reveal')
        .describe("Closes the question and shows its tally. It also ends the hall's steering."),
    })
    .meta({ title: 'RevealControl' }),
  z
    .object({
      action: z.literal('play-answer').describe('Plays the move with the most votes.'),
      key: z.string().max(1).optional().describe('Another of the choices, as for a tie.'),
    })
    .meta({ title: 'PlayAnswerControl' }),
  z
    .object({
      action: z
        .literal('rewind')
        .describe(
          'Stops the game, and shows that turn on every screen. Another turn ends the question.',
        ),
      turn: field.count.describe('One that is still to come means the newest.'),
    })
    .meta({ title: 'RewindControl' }),
  z
    .object({
      action: z.literal('ring').describe('Rings a square on every screen.'),
      square: field.square,
      ringed: z.boolean().optional().describe('False takes the ring away.'),
    })
    .meta({ title: 'RingControl' }),
  z
    .object({
      action: z
        .literal('go-live')
        .describe('Ends the rewind and the question, and takes all rings away.'),
    })
    .meta({ title: 'GoLiveControl' }),
  z
    .object({
      action: z.literal('hand-over').describe('Gives somebody else the controls.'),
      to: z
        .string()
        .max(64)
        .nullable()
        .describe("A student's id, `instructor`, or null for the game's own player."),
    })
    .meta({ title: 'HandOverControl' }),
] as const;

export type LectureControl = z.infer<(typeof LECTURE_CONTROLS)[number]>;

export function isLectureControl(control: { action: string }): control is LectureControl {
  return LECTURE_CONTROLS.some(({ shape }) => shape.action.value === control.action);
}
