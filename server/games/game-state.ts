import { refuse, required } from '@mazecast/shared/basics/result';
import { openCast, showStep } from '@mazecast/shared/engine/cast';
import type { CastStep } from '@mazecast/shared/engine/cast';
import { endGame, playKey } from '@mazecast/shared/engine/game';
import type { GameSetup } from '@mazecast/shared/engine/record';
import type { EndReason } from '@mazecast/shared/engine/scene';
import type { ChosenOptions } from '@mazecast/shared/games/options';
import { restoreGame } from '@mazecast/shared/games/playing';
import type { ListedGame } from '@mazecast/shared/games/playing';
import { findReferee } from '@mazecast/shared/games/referees';
import { CastJudge } from '@mazecast/shared/referee/cast-judge';
import type { CastTerms } from '@mazecast/shared/referee/cast-judge';
import type { ClassSettings } from '@mazecast/shared/protocol/class-messages';
import { Interrupted } from '../basics/failures.js';
import type { LevelReference, StoredLevels } from '../levels/stored-levels.js';
import type { Folding } from '../store/journal.js';
import { afterMoveAt, afterPause } from './play-clock.js';
import type { PlayClock } from './play-clock.js';

export interface Membership {
  readonly code: string;
  readonly student: string;
  readonly round: number | null;
}

/** How a game was set up. */
export interface Created extends GameSetup {
  readonly options: ChosenOptions;
  readonly at: number;
  readonly tokenHash: string;
  readonly name?: string | undefined;
  /** The catalog's name for the level, if it has one. */
  readonly source?: string | undefined;
  readonly isPublic: boolean;
  readonly class?: Membership | undefined;
  readonly isQuiet?: boolean | undefined;
  /** Makes it a cast. */
  readonly cast?: CastTerms | undefined;
}

/** The first entry of a game's log. Entries are stored data: add to them, and never change them. */
export interface CreatedEntry extends Omit<Created, 'level'> {
  readonly type: 'created';
  readonly level: LevelReference;
}

export interface Moved {
  readonly type: 'move';
  readonly key: string;
  readonly seq?: number | undefined;
  readonly at: number;
  /** Set on the move that reaches the turn limit. */
  readonly ends?: EndReason | undefined;
}

export interface Drawn {
  readonly type: 'cast';
  readonly step: CastStep;
  readonly seq?: number | undefined;
  readonly at: number;
}

/** What a game's class has decided for it. The entry that stores this has the type `orders`. */
export interface AppliedSettings {
  readonly classVersion: number;
  readonly paused: boolean;
  readonly quiet: boolean;
  readonly odds: ClassSettings['odds'];
  readonly name: string;
  readonly tokenHash: string;
  readonly ends?: EndReason | undefined;
}

export type GameEntry =
  | CreatedEntry
  | Moved
  | Drawn
  | { readonly type: 'seat'; readonly seat: number }
  | ({ readonly type: 'orders' } & AppliedSettings)
  | { readonly type: 'quiet'; readonly isQuiet: boolean }
  | { readonly type: 'next'; readonly game: string };

/** What a game's log adds up to: the engine's game, and all that the server keeps with it. */
export interface GameState {
  readonly created: Created;
  readonly game: ListedGame;
  readonly seq: number;
  /** Rises each time a connection takes the game over. Only the holder of the newest may move. */
  readonly seat: number;
  readonly movedAt: number;
  readonly clock: PlayClock;
  readonly next?: string;
  readonly name: string | undefined;
  readonly tokenHash: string;
  readonly paused: boolean;
  /** Votes and reactions are off if either the player or the class says so. */
  readonly isQuiet: boolean;
  readonly isQuietByClass: boolean;
  readonly classVersion: number;
  /** The last few turns on which something bad happened to the player, such as being caught. */
  readonly setbackTurns: readonly number[];
  readonly oddsFor: ClassSettings['odds'];
  /** Only a cast has it. `bytes` is what its steps take in the store. */
  readonly cast: { readonly judge: CastJudge; readonly bytes: number } | undefined;
}

export const RECENT_SETBACKS = 3;
export const NO_GAME = refuse('no-game', 'There is no game with that code.');

export function afterMove(state: GameState, move: Moved, played: ListedGame): GameState {
  const game = move.ends ? endGame(played, move.ends) : played;
  const isSetback = played.events.some(({ tone }) => tone === 'bad');
  const setbackTurns = isSetback
    ? [...state.setbackTurns, game.turn].slice(-RECENT_SETBACKS)
    : state.setbackTurns;
  const clock = afterMoveAt(state.clock, move.at);
  return { ...state, game, seq: move.seq ?? state.seq, movedAt: move.at, clock, setbackTurns };
}

export function afterStep(state: GameState, entry: Drawn, judge: CastJudge): GameState {
  const { step, seq = state.seq, at: movedAt } = entry;
  const bytes = (state.cast?.bytes ?? 0) + JSON.stringify(step).length;
  return { ...state, game: showStep(state.game, step), seq, movedAt, cast: { judge, bytes } };
}

export function gameFolding(levels: StoredLevels): Folding<GameState, GameEntry> {
  return {
    missing: NO_GAME,
    async open(first) {
      if (first.type !== 'created') throw new Error(`A game's log begins with "${first.type}".`);
      return firstState({ ...first, level: await levels.resolve(first.level) });
    },
    fold,
  };
}

function firstState(created: Created): GameState {
  const started = restoreGame(created);
  if (!started.ok && started.code === 'no-ruleset') throw new Interrupted(started);
  if (!started.ok) throw new Error(`A stored game cannot start: ${started.message}`);
  const { at, name, tokenHash, isQuiet = false, level, options, cast: terms } = created;
  const judge =
    terms &&
    CastJudge.start(
      required(findReferee(level.ruleset), 'a referee'),
      level,
      options.floors,
      terms,
    );
  return {
    created,
    game: judge ? openCast(started.value) : started.value,
    cast: judge && { judge, bytes: 0 },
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
    oddsFor: created.class ? 'instructor' : 'everyone',
  };
}

function fold(state: GameState, entry: GameEntry): GameState {
  switch (entry.type) {
    case 'move': {
      const played = playKey(state.game, entry.key);
      if (!played.ok) throw new Error(`A stored move is refused: ${played.message}`);
      return afterMove(state, entry, played.value);
    }
    case 'cast':
      return afterStep(
        state,
        entry,
        required(state.cast, 'a cast').judge.after(state.game, entry.step),
      );
    case 'seat':
      return { ...state, seat: entry.seat };
    case 'orders': {
      const { classVersion, paused, quiet, odds, name, tokenHash, ends } = entry;
      const game = ends ? stopped(state, ends) : state.game;
      return {
        ...state,
        game,
        classVersion,
        paused,
        clock: paused ? afterPause(state.clock) : state.clock,
        isQuietByClass: quiet,
        oddsFor: odds,
        name,
        tokenHash,
      };
    }
    case 'quiet':
      return { ...state, isQuiet: entry.isQuiet };
    case 'next':
      // A cast whose program was killed is still in play when the next one begins.
      return {
        ...state,
        next: entry.game,
        game: state.cast ? stopped(state, 'superseded') : state.game,
      };
    default:
      return state;
  }
}

function stopped({ game, cast }: GameState, reason: EndReason): ListedGame {
  return cast && game.status === 'playing'
    ? showStep(game, { status: 'ended', reason })
    : endGame(game, reason);
}

/** Of the public levels, only a random one has no source. Its name is the id that draws another. */
export function hasRandomLevel({ created }: GameState): boolean {
  return created.isPublic && created.source === undefined;
}
