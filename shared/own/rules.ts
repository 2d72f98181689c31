// Runs somebody's own game, and holds it to what the engine relies on.
import { causeOf } from '../basics/errors.js';
import { widthOf, type Rows } from '../engine/grid.js';
import { MOVE_COMMANDS, QUIT_COMMAND, type Guide } from '../engine/guide.js';
import { isOn, numberOf, type Chosen } from '../engine/options.js';
import type { Dice } from '../engine/random.js';
import { RulesFault } from '../engine/ruleset.js';
import type { Game } from './game.js';

/** One of the game's states, with what it shows. */
export interface Held {
  readonly state: unknown;
  readonly rows: Rows;
  readonly info: Readonly<Record<string, number | string>>;
}

export interface Stepped {
  readonly state: unknown;
  /** The names of its events, or of its one refusal. */
  readonly kinds: readonly string[];
  readonly status: 'playing' | 'won' | 'lost';
  readonly isRefused: boolean;
}

const MOST_DRAWS = 10_000;
const FROZEN = /read.?only|not extensible|Cannot (delete|add) property|unable to delete/i;

export class Rules {
  readonly guide: Guide;
  /** Those that `step` is given. */
  readonly keys: readonly string[];
  /** How often `step` has been called, by which searches are budgeted. */
  steps = 0;
  private readonly symbols: ReadonlySet<string>;

  constructor(readonly game: Game) {
    const { title, goal, tiles, commands = [], options = [] } = game;
    const all = options.map(({ name, label, usual, least = 0, most = 1000 }) => ({
      name,
      label,
      help: label,
      usual,
      least,
      most,
    }));
    const switches = all.flatMap(({ name, label, help, usual }) =>
      usual === undefined ? { name, label, help } : [],
    );
    const numbers = all.flatMap(({ usual, ...rest }) =>
      usual === undefined ? [] : { ...rest, usual },
    );
    this.guide = {
      title,
      goal,
      // Released clients know no further kind, and draw a start as faintly as ground should be.
      tiles: tiles.map((tile) => ({ ...tile, kind: tile.kind === 'floor' ? 'start' : tile.kind })),
      commands: [...MOVE_COMMANDS, ...commands, QUIT_COMMAND],
      options: switches,
      numbers,
    };
    this.keys = [...MOVE_COMMANDS, ...commands].map(({ key }) => key);
    this.symbols = new Set(` ${tiles.map(({ symbols }) => symbols).join('')}`);
  }

  start(rows: Rows, chosen: Chosen): Held {
    const { options = [], numbers = [] } = this.guide;
    const values = Object.fromEntries<number | boolean>([
      ...options.map((option) => [option.name, isOn(chosen, option)] as const),
      ...numbers.map((option) => [option.name, numberOf(chosen, option)] as const),
    ]);
    return this.hold(
      attempt('start', () => this.game.start(Object.freeze([...rows]), values)),
      rows,
    );
  }

  step({ state }: Held, key: string, dice: Dice): Stepped {
    const { events: declared, refusals = {} } = this.game;
    this.steps++;
    const given: unknown = attempt('step', () => this.game.step(state, key, guarded(dice)));
    const {
      state: next,
      events = [],
      status = 'playing',
      refused,
    } = (given ?? {}) as Partial<Record<string, unknown>>;
    if (refused !== undefined)
      return {
        state,
        kinds: [known(refused, refusals, 'refusals')],
        status: 'playing',
        isRefused: true,
      };
    if (next === undefined)
      throw new RulesFault(
        `"step" must return { state } or { refused }, also for the key "${key}".`,
      );
    if (status !== 'playing' && status !== 'won' && status !== 'lost')
      throw new RulesFault('"status" must be "playing", "won", "lost" or left out.');
    if (!Array.isArray(events))
      throw new RulesFault('The "events" of a step must be a list of names.');
    return {
      state: next,
      kinds: events.map((name) => known(name, declared, 'events')),
      status,
      isRefused: false,
    };
  }

  /** `earlier` is any board of the same game. */
  hold(state: unknown, earlier: Rows): Held {
    freeze(state);
    const rows: unknown = attempt('draw', () => this.game.draw(state));
    const fits = (row: unknown): boolean =>
      typeof row === 'string' && row.length === widthOf(earlier);
    if (!Array.isArray(rows) || rows.length !== earlier.length || !rows.every(fits))
      throw new RulesFault('"draw" must return a list of strings, of the same size as the level.');
    for (const [at, row] of (rows as Rows).entries()) {
      const stranger =
        row === earlier[at] ? undefined : Array.from(row).find((tile) => !this.symbols.has(tile));
      if (stranger)
        throw new RulesFault(
          `"draw" has drawn ${JSON.stringify(stranger)}, which is not among the "tiles".`,
        );
    }
    const info: unknown = attempt('info', () => this.game.info?.(state) ?? {});
    if (typeof info !== 'object' || Array.isArray(info))
      throw new RulesFault('"info" must return an object, such as { Gems: 2 }.');
    const [odd] =
      Object.entries(info ?? {}).find(([, value]) => value === undefined || Number.isNaN(value)) ??
      [];
    if (odd !== undefined)
      throw new RulesFault(
        `"info" has no value for "${odd}". Is a name misspelt, such as an option's?`,
      );
    return { state, rows: rows as Rows, info: info as Held['info'] };
  }
}

export function attempt<Value>(part: string, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    if (error instanceof RulesFault) throw error;
    const line = error instanceof Error ? /game\.js:(\d+)/.exec(error.stack ?? '')?.[1] : undefined;
    const where = line === undefined ? '' : `, on line ${line}`;
    throw new RulesFault(
      error instanceof TypeError && FROZEN.test(error.message)
        ? `"${part}" changes its input${where}. Make a changed copy, as in { ...state, gems: 1 }.`
        : `"${part}" has thrown an error${where}: ${causeOf(error)}`,
    );
  }
}

function known(name: unknown, declared: object, table: string): string {
  if (typeof name === 'string' && Object.hasOwn(declared, name)) return name;
  throw new RulesFault(`"step" names ${JSON.stringify(name)}, which is not among the "${table}".`);
}

/** Either mistake would hang the server. */
function guarded(dice: Dice): Dice {
  let draws = 0;
  return {
    below(count) {
      if (!Number.isInteger(count) || count < 1 || count > 2 ** 32)
        throw new RangeError(`dice.below needs a whole number from 1, and got ${count}.`);
      if (++draws > MOST_DRAWS)
        throw new RangeError(`It has drawn ${MOST_DRAWS} times in one turn.`);
      return dice.below(count);
    },
  };
}

/** What is frozen already was done with an earlier state. */
function freeze(value: unknown): void {
  if (typeof value === 'function')
    throw new RulesFault('A state must be plain data, and this one holds a function.');
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype)
    throw new RulesFault(
      `A state must be plain data, and this one holds a ${Object.prototype.toString.call(value).slice(8, -1).replace('Object', "class's object")}. Use lists and plain objects.`,
    );
  Object.values(Object.freeze(value)).forEach(freeze);
}
