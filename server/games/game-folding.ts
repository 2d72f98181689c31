import { required } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { restoreGame, type ListedGame } from '@mazecast/shared/games/playing';
import { CastJudge } from '@mazecast/shared/referee/cast-judge';
import { Interrupted } from '../basics/failures.js';
import type { StoredLevels } from '../levels/stored-levels.js';
import type { Folding } from '../store/journal.js';
import { boardBytesOf } from './board-size.js';
import { NO_GAME } from './game-state.js';
import type { Created, GameEntry, GameKind, GameState } from './game-state.js';
import { Cast } from './kinds/cast.js';
import { PLAYED } from './kinds/played.js';
import {
  afterTurn,
  foldLecture,
  NEW_LECTURE,
  whyHeld,
  type Lecture,
} from './lecture/lecture-state.js';
import { afterPause } from './play-clock.js';

export function gameFolding(gameSet: GameSet, levels: StoredLevels): Folding<GameState, GameEntry> {
  return {
    missing: NO_GAME,
    async open(first) {
      if (first.type !== 'created') throw new Error(`A game's log begins with "${first.type}".`);
      return firstState(gameSet, { ...first, level: await levels.resolve(first.level) });
    },
    fold,
    // A crowded floor's states are megabytes each, so it keeps fewer.
    checkpointGap: ({ created, game }) =>
      Math.max(100, Math.ceil(boardBytesOf(created.level, game.ruleset) / 200)),
  };
}

function firstState(gameSet: GameSet, created: Created): GameState {
  const started = restoreGame(gameSet, created);
  if (!started.ok && started.code === 'no-ruleset') throw new Interrupted(started);
  if (!started.ok) throw new Error(`A stored game cannot start: ${started.message}`);
  const { at, name, tokenHash, isQuiet = false } = created;
  const kind = kindOf(gameSet, created, started.value);
  return {
    created,
    kind,
    game: kind.open(started.value),
    seq: 0,
    seat: 0,
    movedAt: at,
    clock: { ms: 0 },
    name,
    tokenHash,
    paused: false,
    isQuiet,
    isQuietByClass: false,
    classVersion: 0,
    setbackTurns: [],
    questionsAsked: 0,
    isSteered: false,
    oddsFor: created.class ? 'instructor' : 'everyone',
  };
}

function kindOf(
  gameSet: GameSet,
  { cast: terms, level, options }: Created,
  first: ListedGame,
): GameKind {
  if (!terms) return PLAYED;
  const referee = required(gameSet.findReferee(level.ruleset), 'a referee');
  const firstJudge = (): CastJudge =>
    CastJudge.start(referee.under(options), level, options.floors, terms);
  return new Cast(firstJudge, first.ruleset.show(first.state).rows);
}

export function fold(before: GameState, entry: GameEntry): GameState {
  const state = foldEntry(before, entry);
  if (!state.lecture || state.game === before.game) return state;
  const move = entry.type === 'move' ? entry : undefined;
  return withLecture(state, afterTurn(state.lecture, state.game, move));
}

/** Time in which the player cannot move is no time of play. */
function withLecture(state: GameState, lecture: Lecture): GameState {
  const questionsAsked = lecture.question?.number ?? state.questionsAsked;
  const clock = whyHeld(lecture) ? afterPause(state.clock) : state.clock;
  return { ...state, lecture, questionsAsked, clock };
}

function foldEntry(state: GameState, entry: GameEntry): GameState {
  const { kind, game } = state;
  switch (entry.type) {
    case 'move':
    case 'cast':
      return kind.fold(state, entry);
    case 'seat':
      return { ...state, seat: entry.seat };
    case 'orders': {
      const { classVersion, paused, quiet, odds, name, tokenHash, lit, ends } = entry;
      return {
        ...state,
        game: ends ? kind.stop(game, ends) : game,
        classVersion,
        paused,
        clock: paused ? afterPause(state.clock) : state.clock,
        isQuietByClass: quiet,
        oddsFor: odds,
        name,
        tokenHash,
        lecture: lit && { ...(state.lecture ?? NEW_LECTURE), ...lit },
      };
    }
    case 'ask':
    case 'answers':
    case 'reveal':
    case 'rewind':
    case 'go-live':
    case 'ring':
    case 'steerer':
      return state.lecture ? withLecture(state, foldLecture(state.lecture, entry)) : state;
    case 'quiet':
      return { ...state, isQuiet: entry.isQuiet };
    case 'next':
      return { ...state, next: entry.game, game: kind.afterNext(game) };
    default:
      return state;
  }
}
