import { accept, refuse, type Result } from '../basics/result.js';
import { endCast, openCast, showStep, type CastStep } from './cast.js';
import { endGame, playKey, type Game, type Opening } from './game.js';
import type { GameOptions } from './options.js';
import type { EndReason, Status } from './scene.js';

/** All that is stored of a game before its first key. */
export interface GameSetup extends Opening {
  readonly rulesetVersion: number;
}

export interface Outcome {
  readonly status: Status;
  readonly turn: number;
  readonly reason?: EndReason | undefined;
}

export interface GameRecord extends GameSetup {
  readonly keys: string;
  readonly outcome: Outcome;
  /** Only a cast has them, and they take the place of its keys. */
  readonly steps?: readonly CastStep[] | undefined;
}

export function outcomeOf({ status, turn, reason }: Outcome): Outcome {
  return { status, turn, ...(reason && { reason }) };
}

export function describeOutcome({ status, turn, reason }: Outcome): string {
  return `${status}${reason ? ` (${reason})` : ''} at turn ${turn}`;
}

/** Plays a record's keys from turn 0, and checks that the game ends as the record says. */
export function playRecord<Options extends GameOptions>(
  first: Game<Options>,
  record: GameRecord,
  visit?: (game: Game<Options>) => void,
): Result<Game<Options>, 'bad-replay'> {
  let game = record.steps ? openCast(first) : first;
  for (const step of record.steps ?? []) {
    if (game.status !== 'playing') return refuse('bad-replay', 'It goes on after its end.');
    if (step.key !== undefined) visit?.(game);
    game = showStep(game, step);
  }
  for (const key of record.keys) {
    visit?.(game);
    const played = playKey(game, key);
    if (!played.ok)
      return refuse('bad-replay', `Move ${game.turn + 1} is refused: ${played.message}`);
    game = played.value;
  }
  const { reason } = record.outcome;
  if (reason) game = (record.steps ? endCast : endGame)(game, reason);
  visit?.(game);
  const [recorded, real] = [describeOutcome(record.outcome), describeOutcome(game)];
  if (recorded === real) return accept(game);
  return refuse('bad-replay', `The record says ${recorded}, but its moves give ${real}.`);
}
