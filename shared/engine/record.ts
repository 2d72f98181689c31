import { findRuleset } from '../games/rulesets.js';
import { endGame, playKey, startGame } from './game.js';
import type { EndReason, Game } from './game.js';
import { widthOf } from './grid.js';
import { LEVEL_LIMITS } from './level.js';
import type { Level, LevelFormat } from './level.js';
import { accept, refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import type { GameOptions, Position, Status } from './ruleset.js';

/** All that decides a game, apart from its keys. */
export interface GameSetup {
  readonly rulesetVersion: number;
  readonly level: Level;
  readonly options: GameOptions;
  readonly seed: string;
  readonly position?: Position | undefined;
}

export interface Outcome {
  readonly status: Status;
  readonly turn: number;
  readonly reason?: EndReason | undefined;
}

export interface GameRecord extends GameSetup {
  readonly keys: string;
  readonly outcome: Outcome;
}

export function outcomeOf({ status, turn, reason }: Outcome): Outcome {
  return { status, turn, ...(reason && { reason }) };
}

export function describeOutcome({ status, turn, reason }: Outcome): string {
  return `${status}${reason ? ` (${reason})` : ''} at turn ${turn}`;
}

/** Runs a record that may come from anywhere, and checks that it ends as it says. */
export function replayGame(
  record: GameRecord,
  visit?: (game: Game) => void,
): Result<Game, 'bad-replay'> {
  const opened = openRecord(record);
  if (!opened.ok) return refuse('bad-replay', opened.message);
  let game = opened.value;
  for (const key of record.keys) {
    visit?.(game);
    const played = playKey(game, key);
    if (!played.ok)
      return refuse('bad-replay', `Move ${game.turn + 1} is refused: ${played.message}`);
    game = played.value;
  }
  if (record.outcome.reason) game = endGame(game, record.outcome.reason);
  visit?.(game);
  const [recorded, real] = [describeOutcome(record.outcome), describeOutcome(game)];
  if (recorded === real) return accept(game);
  return refuse('bad-replay', `The record says ${recorded}, but its moves give ${real}.`);
}

function openRecord({ level, rulesetVersion, options, seed, position }: GameSetup): Result<Game> {
  const ruleset = findRuleset(level.ruleset);
  if (!ruleset || rulesetVersion > ruleset.version) {
    return refuse(
      'newer',
      `This Mazecast lacks version ${rulesetVersion} of the game "${level.ruleset}".`,
    );
  }
  const fault = findFault(level, ruleset.format);
  return fault
    ? refuse('level', `The level is damaged. ${fault}`)
    : startGame(level, { ...options, seed, position });
}

function findFault({ floors }: Level, format: LevelFormat): string | undefined {
  const tiles = ` ${format.walls}${format.letters}`;
  if (floors.length > (format.hasFloors ? LEVEL_LIMITS.floors : 1))
    return 'It has too many floors.';
  for (const [index, rows] of floors.entries()) {
    const width = widthOf(rows);
    if (rows.length > LEVEL_LIMITS.rows || width > LEVEL_LIMITS.cols) return 'It is too large.';
    if (rows.some((row) => row.length !== width)) return 'Its rows differ in length.';
    if (!Array.from(rows.join('')).every((tile) => tiles.includes(tile)))
      return 'It has an unknown tile.';
    const error = format
      .checkFloor(rows, index === floors.length - 1)
      .find(({ severity }) => severity === 'error');
    if (error) return error.message;
  }
  return undefined;
}
