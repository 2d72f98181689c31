// `mazecast/engine`: the rules of the shipped games, with no server.
import type { Result } from './basics/result.js';
import * as engine from './engine/game.js';
import type { Level } from './engine/level.js';
import type { GameRecord as AnyRecord } from './engine/record.js';
import type { Ruleset } from './engine/ruleset.js';
import * as judging from './games/judging.js';
import * as levels from './games/levels.js';
import type { ChosenOptions } from './games/options.js';
import * as playing from './games/playing.js';
import { SHIPPED_GAMES } from './games/shipped.js';
import * as replay from './protocol/replay.js';

export { unwrap } from './basics/result.js';
export type { Refusal, Result } from './basics/result.js';
export { viewGame } from './engine/game.js';
export type { Square } from './engine/grid.js';
export type { Guide } from './engine/guide.js';
export type { Level } from './engine/level.js';
export type { GameEvent, GameView, Status } from './engine/scene.js';

export type { ChosenOptions as GameOptions } from './games/options.js';
export type { GameSettings } from './games/playing.js';
export { judgeTurn } from './games/judging.js';
export type { Judging } from './games/judging.js';
export type { Drawing } from './levels/drawn.js';
export type { LevelOrder } from './levels/generate.js';
export type { Problem } from './levels/problem.js';
export type { LevelFile, LevelReading } from './levels/read-level.js';
export type { LevelReport } from './protocol/bodies.js';
export type { Replay } from './protocol/replay.js';
export type { Ruling, SeenTurn } from './referee/judge.js';

/** A game at one turn. Playing a key gives a new one and leaves this one as it is. */
export interface Game extends playing.ListedGame {
  /**
   * @internal The rules that it is played by. The parts that are named here were released as always
   * present, and Dragon Maze and Wombat Dungeon have them. Another game may not.
   */
  readonly ruleset: Ruleset &
    Required<Pick<Ruleset, 'judge' | 'measure' | 'generator' | 'strategies'>>;
}

export interface GameRecord extends AnyRecord {
  readonly options: ChosenOptions;
}

/** Starts a game under the newest rules. It refuses a level that the rules cannot run on. */
export const startGame = playing.startGame.bind(undefined, SHIPPED_GAMES) as (
  level: Level,
  settings: playing.GameSettings,
) => Result<Game, 'bad-options'>;

export const playKey = engine.playKey as (
  game: Game,
  typed: string,
) => Result<Game, 'blocked' | 'unknown-key' | 'game-over'>;

/** Runs a record that may come from anywhere, and checks that it ends as it says. */
export const replayGame = playing.replayGame.bind(undefined, SHIPPED_GAMES) as (
  record: GameRecord,
  visit?: (game: Game) => void,
) => Result<Game, 'bad-replay'>;

/** Takes a folder's files and ignores those that are no part of the level. A lone file may have any name. */
export const readLevel = levels.readLevel.bind(undefined, SHIPPED_GAMES);
/** For levels written into a program, where a mistake is a bug: it throws with every problem. */
export const drawLevel = levels.drawLevel.bind(undefined, SHIPPED_GAMES);
/** All that `mazecast check` says about a level. Its searches give up after about `steps`. */
export const checkLevel = levels.checkLevel.bind(undefined, SHIPPED_GAMES);
/** A level as the plain files that a student would write. */
export const writeLevel = levels.writeLevel.bind(undefined, SHIPPED_GAMES);
/** The same order always gives the same level. */
export const generateLevel = levels.generateLevel.bind(undefined, SHIPPED_GAMES);
/** The chance of winning a level from its start, with perfect play. */
export const winChanceOf = playing.winChanceOf.bind(undefined, SHIPPED_GAMES);
/** Give it only the floors that the program plays. */
export const startJudging = judging.startJudging.bind(undefined, SHIPPED_GAMES);
export const parseReplay = replay.parseReplay.bind(undefined, SHIPPED_GAMES);
