import { accept, refuse, type Result } from '../basics/result.js';
import { spelledGuide, spelledRows } from './edition.js';
import { QUIT_COMMAND, type Guide } from './guide.js';
import type { Level } from './level.js';
import type { GameOptions } from './options.js';
import { Random, seedState, type RandomState } from './random.js';
import { RulesFault, type Ruleset, type TurnRules } from './ruleset.js';
import type { EndReason, GameEvent, GameView, Position, Status } from './scene.js';

const END_TEXTS: Record<EndReason, string> = {
  'turn-limit': 'The game has reached its turn limit.',
  'round-over': 'The round is over.',
  removed: 'The instructor has closed this game.',
  superseded: 'A new attempt or round has taken the place of this game.',
  crash: 'The program has crashed.',
  hang: 'The program hangs.',
};
const LAST_LINES = { won: 'YOU WIN!', lost: 'GAME OVER', quit: 'You quit.', ended: 'Game ended.' };
const QUIT: GameEvent = { type: 'quit', text: 'You gave up.', tone: 'bad' };

/** With a ruleset and the keys, this decides a game. */
export interface Opening {
  readonly level: Level;
  readonly options: GameOptions;
  readonly seed: string;
  /** Makes it a practice game, which begins there. */
  readonly position?: Position | undefined;
}

/** A game at one turn. Playing a key gives a new one and leaves this one as it is. */
export interface Game<Options extends GameOptions = GameOptions> {
  /** @internal The rules that it is played by. */
  readonly ruleset: TurnRules;
  readonly options: Options;
  /** @internal Only the ruleset can read it. `viewGame` gives the same facts as a board. */
  readonly state: unknown;
  /** @internal */
  readonly random: RandomState;
  readonly turn: number;
  readonly status: Status;
  readonly reason?: EndReason;
  /** What happened on the way to this turn. */
  readonly events: readonly GameEvent[];
}

/** The game at turn 0. */
export function openGame<Options extends GameOptions>(
  ruleset: Ruleset,
  { level, options, seed, position }: Opening & { readonly options: Options },
): Result<Game<Options>, 'bad-options'> {
  let first: unknown;
  try {
    first = ruleset.start(level, options);
  } catch (error) {
    if (error instanceof RulesFault)
      return refuse('bad-options', `The game cannot start so. ${error.message}`);
    throw error;
  }
  const state = position ? ruleset.arrange?.(first, position) : first;
  if (state === undefined) {
    return refuse(
      'bad-options',
      ruleset.arrange
        ? 'No game on this level can be in that position.'
        : `${ruleset.guide.title} has no practice positions.`,
    );
  }
  const random = seedState(seed);
  return accept({ ruleset, options, state, random, turn: 0, status: 'playing', events: [] });
}

export function playKey<Options extends GameOptions>(
  game: Game<Options>,
  typed: string,
): Result<Game<Options>, 'blocked' | 'unknown-key' | 'game-over'> {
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
  // Field by field, because spreading `game` here makes a step four times slower.
  return accept({ ruleset, options, state, random: dice.state, turn, status, events });
}

/** Stops a game from outside. No turn passes. */
export function endGame<Options extends GameOptions>(
  game: Game<Options>,
  reason: EndReason,
): Game<Options> {
  if (game.status !== 'playing') return game;
  const events = [{ type: 'ended', text: END_TEXTS[reason], tone: 'plain' } as const];
  return { ...game, status: 'ended', reason, events };
}

export function guideOf({ ruleset, options }: Game): Guide {
  return spelledGuide(ruleset.guide, options.letters);
}

export function viewGame({
  ruleset,
  options,
  state,
  turn,
  status,
  reason,
  events,
}: Game): GameView {
  const shown = ruleset.show(state);
  const scene = options.letters
    ? { ...shown, rows: spelledRows(shown.rows, options.letters) }
    : shown;
  if (status === 'playing') return { turn, status, ...scene, events };
  const last = scene.broken && status === 'quit' ? 'The program was stopped.' : LAST_LINES[status];
  const info = [...scene.info.slice(0, -1), last];
  return { turn, status, ...(reason && { reason }), ...scene, info, legal: [], open: [], events };
}
