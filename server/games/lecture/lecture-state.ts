// What an instructor has done with the game in the spotlight. It is in the game's log, so the store settles
// the race between an answer, a reveal and a move.
import { viewGame, type Game } from '@mazecast/shared/engine/game';
import { sameSquare, type Square } from '@mazecast/shared/engine/grid';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';

/** Who has the controls in the player's place. */
export interface Steerer {
  readonly viewer: string;
  readonly name?: string | undefined;
}

interface Asked {
  readonly number: number;
  readonly turn: number;
  readonly choices: readonly string[];
  /** The hall steers, and has so long after its first answer. */
  readonly seconds?: number | undefined;
}

export interface Question extends Asked {
  /** By student, in the order of their first answers. */
  readonly answers: ReadonlyMap<string, string>;
  readonly firstAnswerAt?: number;
  readonly isRevealed: boolean;
}

export interface Lecture {
  readonly hasNumbers: boolean;
  readonly rewoundTo?: number | undefined;
  readonly rings: readonly Square[];
  readonly steerer?: Steerer | undefined;
  readonly question?: Question | undefined;
  /** Set if the last move was the hall's. */
  readonly played?:
    { readonly key: string; readonly votes: number; readonly of: number } | undefined;
}

/** Entries are stored data: add to them, and never change them. */
export type LectureEntry =
  | ({ readonly type: 'ask' } & Asked)
  | { readonly type: 'answers'; readonly answers: Record<string, string>; readonly at: number }
  | { readonly type: 'reveal' | 'go-live' }
  | { readonly type: 'rewind'; readonly turn: number }
  | { readonly type: 'ring'; readonly square: Square; readonly isRinged: boolean }
  | { readonly type: 'steerer'; readonly steerer: Steerer | null };

/** Stands for the hall where a move names who made it. */
export const HALL = 'hall';
export const NEW_LECTURE: Lecture = { hasNumbers: false, rings: [] };
const UNANSWERED = { answers: new Map<string, string>(), isRevealed: false };
/** A further ring takes the place of the oldest. */
const MOST_RINGS = 20;

export function foldLecture(lecture: Lecture, entry: LectureEntry): Lecture {
  const { question } = lecture;
  switch (entry.type) {
    case 'ask': {
      const { number, turn, choices, seconds } = entry;
      const kept = question?.number === number ? question : UNANSWERED;
      return { ...lecture, question: { ...kept, number, turn, choices, seconds } };
    }
    case 'answers': {
      if (!question) return lecture;
      const answers = new Map([...question.answers, ...Object.entries(entry.answers)]);
      return { ...lecture, question: { firstAnswerAt: entry.at, ...question, answers } };
    }
    case 'reveal':
      return {
        ...lecture,
        question: question && { ...question, isRevealed: true, seconds: undefined },
      };
    case 'rewind': {
      const kept = question?.turn === entry.turn ? { ...question, seconds: undefined } : undefined;
      return { ...lecture, rewoundTo: entry.turn, question: kept };
    }
    case 'go-live':
      return { ...lecture, rewoundTo: undefined, question: undefined, rings: [] };
    case 'ring': {
      const others = lecture.rings.filter((ring) => !sameSquare(ring, entry.square));
      return {
        ...lecture,
        rings: entry.isRinged ? [...others, entry.square].slice(-MOST_RINGS) : others,
      };
    }
    case 'steerer':
      return { ...lecture, steerer: entry.steerer ?? undefined };
  }
}

/** For a game that has just had a turn, or has ended. `move` is given if the engine played that turn. */
export function afterTurn(
  lecture: Lecture,
  game: Game,
  move?: { readonly key: string; readonly by?: string | undefined },
): Lecture {
  const { question } = lecture;
  const isOver = game.status !== 'playing';
  const steerer = isOver ? undefined : lecture.steerer;
  // A cast goes on behind a rewind, and any game can be ended there.
  if (!move && lecture.rewoundTo !== undefined) return { ...lecture, steerer };
  const played =
    question && move?.by === HALL
      ? { key: move.key, votes: votesFor(question, move.key), of: question.answers.size }
      : undefined;
  const after = { ...lecture, steerer, played, rewoundTo: undefined, question: undefined };
  if (question?.seconds === undefined || isOver) return after;
  const { number, seconds } = question;
  const next = { number: number + 1, turn: game.turn, choices: choicesIn(game), seconds };
  return { ...after, question: { ...UNANSWERED, ...next } };
}

/** Nobody knows what a student's own program will accept. */
export function choicesIn(game: Game): string[] {
  const { legal, broken } = viewGame(game);
  return game.ruleset.guide.commands
    .map(({ key }) => key)
    .filter((key) => key !== QUIT_COMMAND.key && (broken !== undefined || legal.includes(key)));
}

export function votesFor({ answers }: Question, key: string): number {
  return [...answers.values()].filter((answer) => answer === key).length;
}

/** Of tied moves, the one that was named first. */
export function favouriteOf(question: Question): string | undefined {
  const named = [...new Set(question.answers.values())];
  return named.sort((a, b) => votesFor(question, b) - votesFor(question, a))[0];
}

/** Why somebody cannot move just now, as a sentence. Without `by`, that is the game's own player. */
export function whyHeld(lecture: Lecture | undefined, by?: string): string | undefined {
  if (!lecture || by === HALL) return undefined;
  if (lecture.rewoundTo !== undefined) return 'The instructor has stopped the game to discuss it.';
  if (lecture.question?.isRevealed === false) return 'The hall is choosing the next move.';
  return lecture.steerer && lecture.steerer.viewer !== by
    ? `${lecture.steerer.name ?? 'The instructor'} has the controls.`
    : undefined;
}
