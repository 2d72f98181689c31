import { refuse } from '@mazecast/shared/basics/result';
import type { CastStep } from '@mazecast/shared/engine/cast';
import type { GameSetup } from '@mazecast/shared/engine/record';
import type { EndReason } from '@mazecast/shared/engine/scene';
import type { ChosenOptions } from '@mazecast/shared/games/options';
import type { ListedGame } from '@mazecast/shared/games/playing';
import type { ClassSettings } from '@mazecast/shared/protocol/class-messages';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Replay } from '@mazecast/shared/protocol/replay';
import type { CastTerms } from '@mazecast/shared/referee/cast-judge';
import type { Refused } from '../basics/failures.js';
import type { LevelReference } from '../levels/stored-levels.js';
import type { Draft, Journal } from '../store/journal.js';
import type { Lecture, LectureEntry } from './lecture/lecture-state.js';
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
  /** Who made it, if not the player: a viewer, or the hall. */
  readonly by?: string | undefined;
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
  /** Given while it is in the spotlight. */
  readonly lit?: { readonly hasNumbers: boolean } | undefined;
  readonly ends?: EndReason | undefined;
}

export type GameEntry =
  | CreatedEntry
  | Moved
  | Drawn
  | LectureEntry
  | { readonly type: 'seat'; readonly seat: number }
  | ({ readonly type: 'orders' } & AppliedSettings)
  | { readonly type: 'quiet'; readonly isQuiet: boolean }
  | { readonly type: 'next'; readonly game: string };

/** What a game's log adds up to: the engine's game, and all that the server keeps with it. */
export interface GameState {
  readonly created: Created;
  readonly kind: GameKind;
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
  /** Only the game in the spotlight has it. */
  readonly lecture?: Lecture | undefined;
  /** It outlasts the lecture, so that no two questions of a game have one number. */
  readonly questionsAsked: number;
  /** Whether anybody but its player has moved. */
  readonly isSteered: boolean;
  /** Only a cast has it. */
  readonly lastStep?: CastStep;
}

export type TurnRequest = Request<'move' | 'cast'>;

/** Where a game's turns come from: the engine, or a student's own program. `Turn` is the entry that stores one. */
export interface GameKind<Turn extends Moved | Drawn = Moved | Drawn> {
  readonly name: 'played' | 'cast';
  readonly canPause: boolean;
  /** Given if `again` cannot begin the next game. */
  readonly whyNotAgain?: Refused;
  /** Turn 0, from that of the engine. */
  open(first: ListedGame): ListedGame;
  /** Whether `plan` needs more than this state holds. `prepare` works that out between commits, so it holds nobody else up. */
  needsPreparing?(state: GameState): boolean;
  prepare?(journal: Journal<GameState, GameEntry>): Promise<void>;
  /** Adds the turn to the draft, or refuses it. */
  plan(
    draft: Draft<GameState, GameEntry>,
    request: TurnRequest,
    maxTurns: number,
  ): Refused | undefined;
  /** The same for a move by somebody else, where the kind takes one. */
  steer?(
    draft: Draft<GameState, GameEntry>,
    move: Pick<Moved, 'key' | 'by'>,
    maxTurns: number,
  ): Refused | undefined;
  fold(state: GameState, turn: Turn): GameState;
  /** Ends it from outside. */
  stop(game: ListedGame, reason: EndReason): ListedGame;
  /** What becomes of it when its player goes on to another game. */
  afterNext(game: ListedGame): ListedGame;
  /** The rules that its turns have broken, if they can break any. */
  brokenIn?(game: ListedGame): readonly string[];
  recordOf(turns: readonly Turn[]): Pick<Replay, 'version' | 'keys' | 'steps'>;
}

export const RECENT_SETBACKS = 3;
export const NO_GAME = refuse('no-game', 'There is no game with that code.');

/** Of the public levels, only a random one has no source. Its name is the id that draws another. */
export function hasRandomLevel({ created }: GameState): boolean {
  return created.isPublic && created.source === undefined;
}
