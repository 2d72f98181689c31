// Each function checks one of the instructor's wishes against the game, and adds it to the draft.
import { refuse } from '@mazecast/shared/basics/result';
import type { Game } from '@mazecast/shared/engine/game';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Refused } from '../../basics/failures.js';
import type { Draft } from '../../store/journal.js';
import type { GameEntry, GameState } from '../game-state.js';
import { choicesIn, favouriteOf, HALL, type Steerer } from './lecture-state.js';

export type GameDraft = Draft<GameState, GameEntry>;

export const NO_SPOTLIGHT = refuse('no-spotlight', 'Nobody is in the spotlight.');
export const NOT_STEERING = refuse('not-steering', 'You do not have the controls.');
const NOT_ASKED = refuse('no-question', 'The hall has not been asked about this turn.');
const GAME_OVER = refuse('game-over', 'This game is over.');
const IS_CAST = refuse('wrong-kind', "A cast's moves are typed into its own program.");

/** `shown` is the game at the turn that the hall sees. */
export function planAsk(
  draft: GameDraft,
  shown: Game,
  seconds: number | undefined,
): Refused | undefined {
  const { kind, game } = draft.state;
  if (seconds !== undefined && !kind.steer) return IS_CAST;
  const subject = seconds === undefined ? shown : game;
  if (subject.status !== 'playing') return GAME_OVER;
  if (seconds !== undefined && draft.state.lecture?.rewoundTo !== undefined)
    draft.add({ type: 'go-live' });
  const { lecture, questionsAsked } = draft.state;
  // Asking again while the question is open keeps its answers.
  const number = questionsAsked + Number(lecture?.question?.isRevealed !== false);
  draft.add({ type: 'ask', number, turn: subject.turn, choices: choicesIn(subject), seconds });
  return undefined;
}

export function planReveal(draft: GameDraft): Refused | undefined {
  if (!draft.state.lecture?.question) return NOT_ASKED;
  draft.add({ type: 'reveal' });
  return undefined;
}

export function planAnswerPlayed(
  draft: GameDraft,
  chosen: string | undefined,
  maxTurns: number,
): Refused | undefined {
  const { kind, game, lecture } = draft.state;
  if (!kind.steer) return IS_CAST;
  if (lecture?.question?.turn !== game.turn) return NOT_ASKED;
  const key = chosen?.toLowerCase() ?? favouriteOf(lecture.question);
  if (key === undefined) return refuse('no-question', 'Nobody has answered yet.');
  return refuseQuitting(key) ?? kind.steer(draft, { key, by: HALL }, maxTurns);
}

export function planHandOver(draft: GameDraft, steerer: Steerer | null): Refused | undefined {
  const { kind, game } = draft.state;
  if (!kind.steer) return IS_CAST;
  if (steerer && game.status !== 'playing') return GAME_OVER;
  draft.add({ type: 'steerer', steerer });
  return undefined;
}

export function planSteer(
  draft: GameDraft,
  viewer: string | undefined,
  { key, turn }: Request<'steer'>,
  maxTurns: number,
): Refused | undefined {
  const { kind, game, lecture } = draft.state;
  if (turn !== undefined && turn !== game.turn)
    return refuse('too-late', 'The game has moved on since.');
  if (!kind.steer || viewer === undefined || lecture?.steerer?.viewer !== viewer)
    return NOT_STEERING;
  return refuseQuitting(key) ?? kind.steer(draft, { key, by: viewer }, maxTurns);
}

function refuseQuitting(key: string): Refused | undefined {
  return key.toLowerCase() === QUIT_COMMAND.key
    ? refuse('unknown-key', "Only the game's own player can quit it.")
    : undefined;
}
