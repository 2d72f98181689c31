// A cast is a game that another program plays and draws. Its turns are stored boards, and no rules run here.
import { oncePer } from '../basics/once.js';
import { refuse } from '../basics/result.js';
import { endGame, type Game } from './game.js';
import { findTiles, widthOf, type Rows, type Square } from './grid.js';
import type { Guide, TileKind } from './guide.js';
import type { GameOptions } from './options.js';
import type { TurnRules } from './ruleset.js';
import type { EndReason, GameEvent, Scene, Status } from './scene.js';

export interface BrokenRule {
  readonly rule: string;
  readonly text: string;
  readonly square?: Square | undefined;
}

/** A run of squares in one row. */
type Change = readonly [row: number, col: number, text: string];

/** One step of a cast, as it is stored. It has `changes` or `rows` if the program drew a board. */
export interface CastStep {
  /** Null for a turn whose key is not known. Without it no turn passes, as for the first board. */
  readonly key?: string | null | undefined;
  /** Against the board before. */
  readonly changes?: readonly Change[] | undefined;
  /** For a board of another size. */
  readonly rows?: Rows | undefined;
  /** These two are given when they change. */
  readonly floor?: number | undefined;
  readonly floors?: number | undefined;
  readonly broken?: readonly BrokenRule[] | undefined;
  /** Given on the last step. */
  readonly status?: Status | undefined;
  readonly reason?: EndReason | undefined;
}

interface CastState extends Pick<Scene, 'rows' | 'player' | 'floor' | 'floors'> {
  readonly broken: readonly string[];
}

const NO_MOVES = refuse('blocked', 'This game is a cast: its own program makes the moves.');
const PROMPT = "A student's own program is drawing this game.";

const castRulesOf = oncePer(makeCastRules);

/** Turn 0 of a cast. Until the program has drawn, it shows what the ordinary game would. */
export function openCast<Options extends GameOptions>(first: Game<Options>): Game<Options> {
  const { rows, player, floor, floors } = first.ruleset.show(first.state);
  const ruleset = castRulesOf(first.ruleset);
  return { ...first, ruleset, state: { rows, player, floor, floors, broken: [] } };
}

export function castStateOf(cast: Game): CastState {
  return cast.state as CastState;
}

/** Gives the same cast if the step changes nothing that shows. */
export function showStep<Options extends GameOptions>(
  cast: Game<Options>,
  step: CastStep,
): Game<Options> {
  const before = castStateOf(cast);
  const { key, changes, floor = before.floor, floors = before.floors, broken = [] } = step;
  const isFirstBoard = key === undefined && !step.status && !step.rows && broken.length === 0;
  if (isFirstBoard && !changes?.length && floors === before.floors) return cast;

  const rows = rowsAfter(before.rows, step) ?? before.rows;
  const [player = before.player] = findKind(rows, cast.ruleset.guide, 'player');
  const rules = [...new Set([...before.broken, ...broken.map(({ rule }) => rule)])];
  const state: CastState = { rows, player, floor, floors, broken: rules };
  const events = [
    // An ending that passes no turn must not wipe out what that turn showed.
    ...(key === undefined ? cast.events : []),
    ...broken.map((each): GameEvent => ({ type: 'rule-broken', ...each, tone: 'bad' })),
  ];
  const shown = { ...cast, state, events, turn: cast.turn + Number(key !== undefined) };
  if (!step.reason) return { ...shown, status: step.status ?? 'playing' };
  const ended = endGame(shown, step.reason);
  return { ...ended, events: [...events, ...ended.events] };
}

/** Stops a cast from outside. What its last turn showed stays. */
export function endCast<Options extends GameOptions>(
  cast: Game<Options>,
  reason: EndReason,
): Game<Options> {
  return cast.status === 'playing' ? showStep(cast, { status: 'ended', reason }) : cast;
}

/** Undefined if the program drew nothing. */
export function rowsAfter(before: Rows, { rows, changes }: CastStep): Rows | undefined {
  if (!changes) return rows;
  const after = [...before];
  for (const [row, col, text] of changes) {
    const line = after[row];
    if (line !== undefined && col + text.length <= line.length)
      after[row] = line.slice(0, col) + text + line.slice(col + text.length);
  }
  return after;
}

/** The shortest way to store `after`: for each row that differs, from its first changed square to its last. */
export function stepTo(before: Rows, after: Rows): Pick<CastStep, 'rows' | 'changes'> {
  if (after.length !== before.length || widthOf(after) !== widthOf(before)) return { rows: after };
  const changes = after.flatMap((line, row): Change[] => {
    const old = before[row] ?? '';
    if (line === old) return [];
    let [from, to] = [0, line.length];
    while (line[from] === old[from]) from++;
    while (line[to - 1] === old[to - 1]) to--;
    return [[row, from, line.slice(from, to)]];
  });
  return { changes };
}

export function findKind(rows: Rows, { tiles }: Guide, ...kinds: TileKind[]): Square[] {
  const symbols = tiles.filter(({ kind }) => kinds.includes(kind)).map((tile) => tile.symbols);
  return findTiles(rows, symbols.join(''));
}

/** It has no odds and no practice positions, and refuses every move. */
function makeCastRules({ id, version, guide, format }: TurnRules): TurnRules<CastState> {
  return {
    id,
    version,
    guide,
    format,

    step: () => NO_MOVES,
    progress: ({ floor, floors }) => (floor - 1) / floors,
    show: (state) => ({
      ...state,
      info: [
        ...(state.floors > 1 ? [`Floor: ${state.floor} of ${state.floors}`] : []),
        state.rows.some((row) => row.trim() !== '')
          ? `Broken rules: ${state.broken.join(', ') || 'none'}`
          : 'The program drew no board.',
        PROMPT,
      ],
      monsters: findKind(state.rows, guide, 'monster'),
      goals: findKind(state.rows, guide, 'friend', 'exit'),
      inventory: {},
      legal: [],
      open: [],
    }),
  };
}
