// Says whether the rules allow a turn, by trying every draw from every state that fits the boards so far.
import { findKind } from '../../engine/cast.js';
import { formatSquare, tileAt, withTiles, type Rows } from '../../engine/grid.js';
import { QUIT_COMMAND } from '../../engine/guide.js';
import type { Chosen } from '../../engine/options.js';
import { RulesFault } from '../../engine/ruleset.js';
import { describeTile, differences, fault } from '../../referee/judge.js';
import type { Belief, Judge, Judged, Ruling, SeenTurn } from '../../referee/judge.js';
import { chanceOf, MOST_WAYS_TO_DRAW, outcomesOf, type Outcome } from '../outcomes.js';
import type { Held, Rules } from '../rules.js';
import { RULE } from './ids.js';

type Guess = Pick<Outcome, 'held' | 'chance'>;

export interface OwnBelief extends Belief {
  /** The first board, and the last that the program drew. */
  readonly first: Rows;
  readonly drawn: Rows;
  /** The states that fit, since a board need not show all of one. The likeliest comes first. */
  readonly guesses: readonly [Guess, ...Guess[]];
  /** False after a fault, until a board fits again. Nobody is accused meanwhile. */
  readonly isSure: boolean;
  /** How often each kind of event has gone right. A fault is charged to the kind that has done so least. */
  readonly proven: Readonly<Record<string, number>>;
  /** Why no further turn can be judged, as a sentence. */
  readonly obstacle?: string | undefined;
  /** Set once the rules have ended the game. */
  readonly ending?: Outcome | undefined;
  /** The last turn: what could follow, and what fits the program's answer. */
  readonly last?:
    | {
        readonly before: Held;
        readonly outcomes: readonly Outcome[];
        readonly fitting: readonly Outcome[];
      }
    | undefined;
}

const TOO_MANY = `It could not be put to the test, because a turn on the way has more than ${MOST_WAYS_TO_DRAW} ways for the dice to fall.`;

export function judgeOf(rules: Rules, options: Chosen): Judge<OwnBelief> {
  return {
    canBeLost: true,
    start({ floors: [level = []] }) {
      const held = rules.start(level, options);
      return {
        ...seenIn(rules, held.rows),
        first: held.rows,
        guesses: [{ held, chance: 1 }],
        isSure: true,
        proven: {},
      };
    },
    turn: (belief, seen) => judgeTurn(rules, belief, seen),
    doubt: (belief) => ({ ...belief, isSure: false }),
    isWon: ({ ending }) => ending?.status === 'won',
    ruleAtStake(belief, key) {
      if (key.toLowerCase() === QUIT_COMMAND.key) return RULE.quit;
      const outcomes = outcomesFrom(rules, belief, key);
      return (
        (typeof outcomes === 'string'
          ? undefined
          : outcomes.find(({ kinds }) => kinds.length > 0)?.kinds[0]) ?? RULE.moves
      );
    },
  };
}

function seenIn({ guide }: Rules, rows: Rows, earlier?: Belief) {
  const [players, monsters] = [findKind(rows, guide, 'player'), findKind(rows, guide, 'monster')];
  return {
    drawn: rows,
    terrain: withTiles(rows, [...players, ...monsters], ' '),
    player: players[0] ?? earlier?.player ?? { row: 0, col: 0 },
    monsters,
  };
}

/** A sentence says why they cannot be had. A program may take a capital letter as a command, or refuse it. */
export function outcomesFrom(
  rules: Rules,
  { guesses }: OwnBelief,
  typed: string,
): Outcome[] | string {
  const [key, began] = [typed.toLowerCase(), rules.steps];
  const all: Outcome[] = [];
  try {
    for (const { held, chance } of guesses) {
      const own = rules.keys.includes(key)
        ? outcomesOf(rules, held, key, MOST_WAYS_TO_DRAW - (rules.steps - began))
        : [];
      if (!own) return TOO_MANY;
      all.push(...own.map((each) => ({ ...each, chance: each.chance * chance })));
      if (!rules.keys.includes(typed))
        all.push({
          held,
          id: JSON.stringify(held.state),
          kinds: [RULE.unknownKey],
          status: 'playing',
          isRefused: true,
          chance,
          draws: 0,
        });
    }
  } catch (error) {
    if (error instanceof RulesFault)
      return `It could not be put to the test, because the game's own rules have a fault. ${error.message}`;
    throw error;
  }
  return all;
}

function judgeTurn(rules: Rules, before: OwnBelief, seen: SeenTurn): Judged<OwnBelief> {
  const { key, rows } = seen;
  const [{ held }] = before.guesses;
  const state = { ...before, ...(rows && seenIn(rules, rows, before)), last: undefined };
  const accusing = (ruling: Ruling, next: Partial<OwnBelief> = {}): Judged<OwnBelief> => ({
    state: { ...state, ...next, isSure: false },
    rulings: before.isSure ? [ruling] : [],
  });
  if (before.obstacle !== undefined || key?.toLowerCase() === QUIT_COMMAND.key)
    return { state, rulings: [] };
  if (key === undefined)
    return rows && !shows(seen, held)
      ? accusing(wrongBoard(RULE.shown, 'At the start', seen, held))
      : { state, rulings: [] };
  if (before.ending) {
    // A program may wait for a last key, or begin the next game.
    const goesOn =
      rows && [before.first, before.drawn, held.rows].every((each) => each.join() !== rows.join());
    const [rule = RULE.moves] = before.ending.kinds.slice(-1);
    return goesOn
      ? accusing({
          ...fault(rule, `By the rules the game was ${before.ending.status}, and it went on.`),
          isLate: true,
        })
      : { state, rulings: [] };
  }

  const outcomes = outcomesFrom(rules, before, key);
  if (typeof outcomes === 'string') return { state: { ...state, obstacle: outcomes }, rulings: [] };
  const fitting = fittingAmong(outcomes, held, seen);
  const guesses = guessesFrom(fitting);
  if (guesses) {
    const ending = fitting.find(({ status }) => status !== 'playing');
    return {
      state: {
        ...state,
        guesses,
        ending,
        proven: withEach(before.proven, fitting[0]?.kinds ?? []),
        isSure: before.isSure || rows !== undefined,
        last: { before: held, outcomes, fitting },
      },
      rulings: [],
    };
  }
  const gap = ({ held: { rows: allowed } }: Outcome): number =>
    rows ? differences(allowed, rows, '').length : 0;
  const endings = outcomes.filter(({ status }) => seen.isOver === true && status !== 'playing');
  const nearest = (endings.length > 0 ? endings : outcomes).reduce((best, each) =>
    gap(each) < gap(best) || (gap(each) === gap(best) && each.kinds.length > best.kinds.length)
      ? each
      : best,
  );
  const timesOf = (kind: string): number => before.proven[kind] ?? 0;
  // A game usually names the move first, and then what came of it.
  const kinds = nearest.kinds.toReversed().sort((a, b) => timesOf(a) - timesOf(b));
  return accusing(whyUnfit(rules, { ...nearest, kinds }, seen), {
    guesses: [{ held: nearest.held, chance: 1 }],
  });
}

function withEach(counts: OwnBelief['proven'], kinds: readonly string[]): OwnBelief['proven'] {
  return { ...counts, ...Object.fromEntries(kinds.map((kind) => [kind, (counts[kind] ?? 0) + 1])) };
}

/** At the end, a program may draw no board, or the one before again, and its numbers may be a summary. */
function fittingAmong(outcomes: readonly Outcome[], before: Held, seen: SeenTurn): Outcome[] {
  const endings = outcomes.filter(({ status }) => status !== 'playing');
  if (seen.isOver) {
    const drawn = seen.rows?.join() ?? before.rows.join();
    return endings.filter(({ held }) => [held.rows.join(), before.rows.join()].includes(drawn));
  }
  const fits = ({ held }: Outcome): boolean =>
    seen.rows ? shows(seen, held) : held.rows.join() === before.rows.join();
  const going = outcomes.filter((each) => each.status === 'playing' && fits(each));
  return going.length === 0 && (!seen.rows || endings.some(fits)) ? endings : going;
}

function guessesFrom(fitting: readonly Outcome[]): OwnBelief['guesses'] | undefined {
  const [byState, total] = [new Map<string, Guess>(), chanceOf(fitting)];
  for (const { id, held, chance } of fitting)
    byState.set(id, { held, chance: chance / total + (byState.get(id)?.chance ?? 0) });
  const [first, ...rest] = [...byState.values()].sort((a, b) => b.chance - a.chance);
  return first && [first, ...rest];
}

function shows({ rows = [], text }: SeenTurn, held: Held): boolean {
  return rows.join() === held.rows.join() && wrongNumber(text, held) === undefined;
}

/** Only a number that the program prints under the game's own label is compared. */
function wrongNumber(text: string | undefined, { info }: Held): string | undefined {
  for (const [label, value] of Object.entries(info)) {
    const escaped = label.replace(/[^\p{L}\d ]/gu, '.');
    const labelled = new RegExp(
      `(?:^|[^a-z ]| {2}) *${escaped} *[:=] *(-?\\d+(?:\\.\\d+)?)`,
      'gim',
    );
    const printed = [...(text ?? '').matchAll(labelled)].map(([, digits]) => Number(digits));
    if (typeof value === 'number' && printed.length > 0 && !printed.includes(value))
      return `it printed "${label}: ${printed.at(-1) ?? ''}", where the rules have ${value}.`;
  }
  return undefined;
}

function whyUnfit(
  { game }: Rules,
  { held, kinds, status, isRefused }: Outcome,
  seen: SeenTurn,
): Ruling {
  const [rule = RULE.moves, ...others] = kinds;
  const unless = isRefused || rule === RULE.moves ? [] : [...others, RULE.moves];
  const key = JSON.stringify(seen.key);
  const ruling =
    seen.isOver && status === 'playing'
      ? fault(rule, `The game ended on the key ${key}, where the rules let it go on.`)
      : seen.rows
        ? wrongBoard(rule, `After the key ${key}`, seen, held)
        : fault(rule, `No board was drawn after the key ${key}.`);
  const { text } = { ...game.events, ...game.refusals }[rule] ?? {};
  const told = text === undefined ? '' : ` The rules say of that turn: "${text}"`;
  return { ...ruling, message: ruling.message + told, unless, allowed: held.rows };
}

function wrongBoard(rule: string, when: string, { rows = [], text }: SeenTurn, held: Held): Ruling {
  const [square] = differences(held.rows, rows, '');
  if (!square)
    return fault(rule, `${when}, ${wrongNumber(text, held) ?? 'the board has the wrong size.'}`);
  const [drawn, allowed] = [rows, held.rows].map((each) => describeTile(tileAt(each, square)));
  const message = `${when}, the square ${formatSquare(square)} shows ${drawn ?? ''}. The nearest board that the rules allow has ${allowed ?? ''} there.`;
  return { ...fault(rule, message, square), allowed: held.rows };
}
