import { findRuleset } from '../games/rulesets.js';
import type { Level } from './level.js';
import { Random, seedState } from './random.js';
import type { RandomState } from './random.js';
import { accept, refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import { QUIT_COMMAND } from './ruleset.js';
import type { GameEvent, GameOptions, Position, Ruleset, Scene, Status } from './ruleset.js';

/** Why a game was stopped from outside, and how to say so. */
const END_TEXTS = {
  'turn-limit': 'The game has reached its turn limit.',
  'round-over': 'The round is over.',
  removed: 'The instructor has closed this game.',
  superseded: 'A new attempt or round has taken the place of this game.',
} as const;
export type EndReason = keyof typeof END_TEXTS;
export const END_REASONS = Object.keys(END_TEXTS) as [EndReason, ...EndReason[]];

const LAST_LINES = { won: 'YOU WIN!', lost: 'GAME OVER', quit: 'You quit.', ended: 'Game ended.' };
const QUIT: GameEvent = { type: 'quit', text: 'You gave up.', tone: 'bad' };

export interface GameSettings {
  readonly seed: string;
  /** How many of the level's floors to play; all by default. */
  readonly floors?: number | undefined;
  readonly diagonal?: boolean | undefined;
  /** Makes it a practice game, which begins there. */
  readonly position?: Position | undefined;
}

/** A game at one turn. Playing a key gives a new one and leaves this one as it is. */
export interface Game {
  readonly ruleset: Ruleset;
  readonly options: GameOptions;
  readonly state: unknown;
  readonly random: RandomState;
  readonly turn: number;
  readonly status: Status;
  readonly reason?: EndReason;
  /** What happened on the way to this turn. */
  readonly events: readonly GameEvent[];
}

export interface GameView extends Scene {
  readonly turn: number;
  readonly status: Status;
  readonly reason?: EndReason | undefined;
  readonly events: readonly GameEvent[];
}

export function startGame(level: Level, settings: GameSettings): Result<Game, 'bad-options'> {
  const ruleset = findRuleset(level.ruleset);
  if (!ruleset) return refuse('bad-options', `There is no game called "${level.ruleset}".`);
  const available = level.floors.length;
  const { seed, floors = available, diagonal = false } = settings;
  if (!Number.isInteger(floors) || floors < 1 || floors > available) {
    const has = available === 1 ? 'only 1 floor' : `${available} floors`;
    return refuse('bad-options', `This level has ${has}, so ${floors} cannot be played.`);
  }
  if (typeof seed !== 'string') return refuse('bad-options', 'A game needs a seed, as a string.');
  const options = { floors, diagonal };
  const first = ruleset.start(level, options);
  const state = settings.position ? ruleset.arrange?.(first, settings.position) : first;
  if (state === undefined) {
    return refuse(
      'bad-options',
      ruleset.arrange
        ? 'No game on this level can be in that position.'
        : `${ruleset.guide.title} has no practice positions.`,
    );
  }
  return accept({
    ruleset,
    options,
    state,
    random: seedState(seed),
    turn: 0,
    status: 'playing',
    events: [],
  });
}

export function playKey(
  game: Game,
  typed: string,
): Result<Game, 'blocked' | 'unknown-key' | 'game-over'> {
  if ('ok' in game) throw new TypeError('This is a result, not a game. Pass it through unwrap().');
  if (game.status !== 'playing') return refuse('game-over', 'This game is over.');
  const { ruleset, options } = game;
  const { commands } = ruleset.guide;
  const key = typed.toLowerCase();
  if (!commands.some((command) => command.key === key)) {
    const keys = commands.map((command) => command.key).join(', ');
    return refuse('unknown-key', `That key does nothing here. The keys are ${keys}.`);
  }
  const turn = game.turn + 1;
  if (key === QUIT_COMMAND.key) return accept({ ...game, turn, status: 'quit', events: [QUIT] });

  const dice = new Random(game.random);
  const stepped = ruleset.step(game.state, key, dice);
  if (!stepped.ok) return stepped;
  const { state, status, events } = stepped.value;
  return accept({ ruleset, options, state, random: dice.state, turn, status, events });
}

/** Stops a game from outside. No turn passes. */
export function endGame(game: Game, reason: EndReason): Game {
  if (game.status !== 'playing') return game;
  const events = [{ type: 'ended', text: END_TEXTS[reason], tone: 'plain' } as const];
  return { ...game, status: 'ended', reason, events };
}

export function viewGame({ ruleset, state, turn, status, reason, events }: Game): GameView {
  const scene = ruleset.show(state);
  if (status === 'playing') return { turn, status, ...scene, events };
  const info = [...scene.info.slice(0, -1), LAST_LINES[status]];
  return { turn, status, ...(reason && { reason }), ...scene, info, legal: [], open: [], events };
}
