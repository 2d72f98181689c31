// Makes of somebody's own game what the rest of Mazecast knows a game as.
import { accept, refuse, required } from '../basics/result.js';
import { findKind } from '../engine/cast.js';
import { DIRECTIONS, type Rows } from '../engine/grid.js';
import type { Finding, LevelFormat } from '../engine/level.js';
import { Random, seedState } from '../engine/random.js';
import { RulesFault, type Ruleset } from '../engine/ruleset.js';
import type { Scene } from '../engine/scene.js';
import type { Findings } from './game.js';
import { attempt, type Held, type Rules } from './rules.js';
import { findWays } from './ways.js';

const ANY_DRAWS = seedState('');
/** A call of `step` costs as much as so many steps of the other games' searches. */
const STEP_COST = 100;

export function rulesetOf(rules: Rules, { version, levels: [first] }: Findings): Ruleset<Held> {
  const { game, guide } = rules;
  return {
    id: game.id,
    version,
    guide,
    format: formatOf(rules),
    start: ({ floors: [rows = []] }, options) => rules.start(rows, options),
    step(held, key, dice) {
      try {
        const { state, kinds, status, isRefused } = rules.step(held, key, dice);
        if (isRefused) return refuse('blocked', game.refusals?.[kinds[0] ?? '']?.text ?? '');
        const events = kinds.map((type) => {
          const { text, tone = 'plain' } = required(game.events[type], 'an event');
          return { type, text, tone };
        });
        return accept({ state: rules.hold(state, held.rows), status, events });
      } catch (error) {
        if (!(error instanceof RulesFault)) throw error;
        const text = `The game has stopped at a fault in its rules. ${error.message}`;
        return accept({
          state: held,
          status: 'ended',
          events: [{ type: 'ended', text, tone: 'bad' }],
        });
      }
    },
    show: (held) => sceneOf(rules, held),
    progress: ({ state }) =>
      Math.min(1, Math.max(0, orElse(0, 'progress', () => Number(game.progress?.(state))) || 0)),
    judge({ floors: [rows = []] }, steps, options = {}) {
      const isWon = ({ status }: { status: string }): boolean => status === 'won';
      const search = () =>
        findWays(rules, rules.start(rows, options), steps / STEP_COST, (ways) =>
          ways.some(isWon),
        ).some(isWon);
      return { winnable: orElse(false, 'step', search) || null, findings: [] };
    },
    ...(first && { starter: { noun: `${game.title} level`, text: `${first.join('\n')}\n` } }),
  };
}

/** A fault there shows when the turn is played. */
function orElse<Value>(otherwise: Value, part: string, call: () => Value): Value {
  try {
    return attempt(part, call);
  } catch {
    return otherwise;
  }
}

function sceneOf(rules: Rules, held: Held): Scene {
  const { guide, keys } = rules;
  const { rows, info } = held;
  const legal = keys.filter(
    (key) => !orElse(false, 'step', () => rules.step(held, key, new Random(ANY_DRAWS)).isRefused),
  );
  const others = guide.commands.slice(DIRECTIONS.length).map(({ key, name }) => `${key} (${name})`);
  return {
    rows,
    info: [
      ...Object.entries(info).map(([label, value]) => `${label}: ${value}`),
      `Valid commands are w, a, s, d (to move), ${others.join(', ')}`,
    ],
    player: findKind(rows, guide, 'player')[0] ?? { row: 0, col: 0 },
    monsters: findKind(rows, guide, 'monster'),
    goals: findKind(rows, guide, 'friend', 'exit'),
    inventory: {},
    floor: 1,
    floors: 1,
    legal: [...legal, 'q'],
    open: DIRECTIONS.filter(({ key }) => legal.includes(key)).map(({ name }) => name),
  };
}

function formatOf(rules: Rules): LevelFormat {
  const { game, guide } = rules;
  const symbolsOf = (isWall: boolean): string =>
    guide.tiles
      .filter(({ kind }) => (kind === 'wall') === isWall)
      .map(({ symbols }) => symbols)
      .join('');
  const player = required(
    guide.tiles.find(({ kind }) => kind === 'player'),
    "the player's tile",
  );
  const signature = player.symbols.charAt(0);
  const error = (code: string, message: string): Finding => ({
    severity: 'error',
    code,
    message,
    preventsStart: true,
  });
  const checkFloor = (rows: Rows): Finding[] => {
    const [first, ...extra] = findKind(rows, guide, 'player');
    if (!first)
      return [
        {
          ...error('no-player', `There is no ${player.name}.`),
          fix: `Put one "${signature}" on a blank square.`,
        },
      ];
    if (extra.length > 0)
      return extra.map((square) => ({
        ...error('extra-player', `There is more than one ${player.name}.`),
        square,
      }));
    try {
      const fault = attempt('check', () => game.check?.(rows));
      if (fault) return [error('against-rules', fault)];
      rules.start(rows, {});
      return [];
    } catch (thrown) {
      if (thrown instanceof RulesFault)
        return [error('against-rules', `The game cannot start on this level. ${thrown.message}`)];
      throw thrown;
    }
  };
  return {
    fileStem: 'level',
    hasFloors: false,
    walls: symbolsOf(true),
    letters: symbolsOf(false),
    aliases: {},
    signature,
    checkFloor,
  };
}
