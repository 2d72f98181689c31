// `mazecast/engine`: the rules, with no server.
import type { Result } from './basics/result.js';
import * as engine from './engine/game.js';
import type { Level } from './engine/level.js';
import type { GameRecord as AnyRecord } from './engine/record.js';
import type { Ruleset } from './engine/ruleset.js';
import type { ChosenOptions } from './games/options.js';
import * as playing from './games/playing.js';

export { unwrap } from './basics/result.js';
export type { Refusal, Result } from './basics/result.js';
export { viewGame } from './engine/game.js';
export type { Square } from './engine/grid.js';
export type { Guide } from './engine/guide.js';
export type { Level } from './engine/level.js';
export type { GameEvent, GameView, Status } from './engine/scene.js';
export { checkLevel, drawLevel, generateLevel, readLevel, writeLevel } from './games/levels.js';
export type { ChosenOptions as GameOptions } from './games/options.js';
export { winChanceOf } from './games/playing.js';
export type { GameSettings } from './games/playing.js';
export { judgeTurn, startJudging } from './games/referees.js';
export type { Judging } from './games/referees.js';
export type { Drawing } from './levels/drawn.js';
export type { LevelOrder } from './levels/generate.js';
export type { Problem } from './levels/problem.js';
export type { LevelFile, LevelReading } from './levels/read-level.js';
export type { LevelReport } from './protocol/bodies.js';
export { parseReplay } from './protocol/replay.js';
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
export const startGame = playing.startGame as (
  level: Level,
  settings: playing.GameSettings,
) => Result<Game, 'bad-options'>;

export const playKey = engine.playKey as (
  game: Game,
  typed: string,
) => Result<Game, 'blocked' | 'unknown-key' | 'game-over'>;

/** Runs a record that may come from anywhere, and checks that it ends as it says. */
export const replayGame = playing.replayGame as (
  record: GameRecord,
  visit?: (game: Game) => void,
) => Result<Game, 'bad-replay'>;
