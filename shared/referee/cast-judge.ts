// Turns what a program did into the step that is stored. The server and `mazecast cast` both use it.
import { accept, refuse, type Result } from '../basics/result.js';
import { castStateOf, findKind, stepTo, type BrokenRule, type CastStep } from '../engine/cast.js';
import type { Game } from '../engine/game.js';
import { widthOf, type Rows } from '../engine/grid.js';
import { QUIT_COMMAND } from '../engine/guide.js';
import type { Level } from '../engine/level.js';
import type { Belief, Judged, Ruling, SeenTurn } from './judge.js';
import type { Referee } from './referee.js';

/** A board must fit into one frame, and judging takes time by the square of the number of pieces. */
const CAST_LIMITS = { squares: 10_000, pieces: 500 } as const;

/** `over` is the program's own end of the game, and `stopped` is its user's. */
export const CAST_ENDINGS = ['over', 'stopped', 'crash', 'hang'] as const;
export type CastEnding = (typeof CAST_ENDINGS)[number];

/** What a program did since the last such report. */
export interface CastTurn {
  readonly key?: string | undefined;
  readonly rows?: Rows | undefined;
  readonly ending?: CastEnding | undefined;
  /** How many floors it plays, if that was not known at the start. */
  readonly floors?: number | undefined;
}

/** What a course has decided about the rules. */
export interface CastTerms {
  readonly skip?: readonly string[] | undefined;
  /** Variants that count as faults. */
  readonly faults?: readonly string[] | undefined;
}

/** No command of any game. */
const STRANGE_KEY = '?';

interface Memory {
  readonly belief: Belief;
  readonly hasBegun: boolean;
  readonly hasDrawn: boolean;
  /** Set after `q`, while the program may be asking whether to quit. */
  readonly isLeaving: boolean;
  /** Set after a board whose key is not known, since a newer one may have been missed. */
  readonly mayLag: boolean;
}

/** A cast as far as it has been judged. It never changes; each step gives a new one. */
export class CastJudge {
  private constructor(
    private readonly referee: Referee,
    private readonly level: Level,
    private readonly terms: CastTerms,
    private readonly memory: Memory,
  ) {}

  static start(referee: Referee, level: Level, floors: number, terms: CastTerms): CastJudge {
    const belief = referee.judge.start({ ...level, floors: level.floors.slice(0, floors) });
    return new CastJudge(referee, level, terms, {
      belief,
      hasBegun: false,
      hasDrawn: false,
      isLeaving: false,
      mayLag: false,
    });
  }

  /** Whether the next turn goes unjudged. */
  get mayLag(): boolean {
    return this.memory.mayLag;
  }

  /** `cast` is the game before the turn. */
  judge(cast: Game, turn: CastTurn): Result<{ step: CastStep; next: CastJudge }, 'bad-board'> {
    const fault = this.whyRefused(turn);
    if (fault !== undefined) return refuse('bad-board', fault);
    const before = castStateOf(cast);
    const { rows, ending, floors } = turn;
    const key = turn.key ?? (rows && this.memory.hasBegun ? null : undefined);
    const { next, rulings } = this.take({ key, floors }, rows, ending);
    const floor = (next.memory.belief.floor ?? 0) + 1;
    const broken = this.brokenIn(rulings, before.broken);
    // The level stands in until the program draws, and must not pass for its work afterwards.
    const shown =
      ending && !next.memory.hasDrawn ? before.rows.map(({ length }) => ' '.repeat(length)) : rows;
    const step: CastStep = {
      key,
      ...(shown && stepTo(before.rows, shown)),
      ...(floor !== before.floor && { floor }),
      ...(floors !== undefined && floors !== before.floors && { floors }),
      ...(broken.length > 0 && { broken }),
      ...(ending && next.outcomeOn(ending)),
    };
    return accept({ step, next });
  }

  /** For a step that has been stored, and the `rows` that it drew. Its rulings stand as they were stored, whatever a later judge would say. */
  after(step: CastStep, rows: Rows | undefined): CastJudge {
    return step.status ? this : this.take(step, rows).next;
  }

  private take(
    { key, floors }: CastStep,
    rows: Rows | undefined,
    ending?: CastEnding,
  ): { next: CastJudge; rulings: readonly Ruling[] } {
    const { referee, level, terms, memory } = this;
    const from = floors === undefined ? this : CastJudge.start(referee, level, floors, terms);
    const isOver = ending === 'over';
    const isLeaving =
      key?.toLowerCase() === QUIT_COMMAND.key || (memory.isLeaving && (!rows || isOver));
    const isUnjudged = !rows && (isLeaving || (ending ? !isOver : key === undefined));
    const { state, rulings } = isUnjudged
      ? { state: from.memory.belief, rulings: [] }
      : from.rule(key, { rows, isOver });
    const hasBegun = memory.hasBegun || rows !== undefined || key !== undefined;
    const mayLag = rows ? key === null : memory.mayLag;
    const belief = mayLag || memory.mayLag ? referee.judge.doubt(state) : state;
    const hasDrawn = memory.hasDrawn || rows !== undefined;
    const next = new CastJudge(referee, level, terms, {
      belief,
      hasBegun,
      hasDrawn,
      isLeaving,
      mayLag,
    });
    return { next, rulings: memory.mayLag || (isLeaving && isOver) ? [] : rulings };
  }

  /** Where the key is not known, it goes by the first that explains the board, and accuses nobody. */
  private rule(key: string | null | undefined, seen: SeenTurn): Judged<Belief> {
    const { judge, ruleset } = this.referee;
    const { belief, hasBegun } = this.memory;
    if (typeof key === 'string' || !hasBegun)
      return judge.turn(belief, { ...seen, key: key ?? undefined });
    const tries = [STRANGE_KEY, ...ruleset.guide.commands.map((command) => command.key)]
      .filter((each) => each !== QUIT_COMMAND.key)
      .map((each) => judge.turn(belief, { ...seen, key: each }));
    const fair = tries.filter(({ rulings }) => rulings.every(({ verdict }) => verdict !== 'fail'));
    const won = seen.isOver ? fair.find(({ state }) => judge.isWon(state)) : undefined;
    return { state: (won ?? fair[0] ?? tries[0])?.state ?? belief, rulings: [] };
  }

  /** One for each rule. A fault that an already broken rule would explain is left out. */
  private brokenIn(rulings: readonly Ruling[], known: readonly string[]): BrokenRule[] {
    const { skip = [], faults = [] } = this.terms;
    const counted = rulings.filter(
      ({ rule, verdict, variant = '', unless = [] }) =>
        (verdict === 'fail' || (faults.includes(variant) && variant in this.referee.variants)) &&
        !skip.includes(rule) &&
        !unless.some((other) => other !== rule && (skip.includes(other) || known.includes(other))),
    );
    return counted
      .filter(({ rule }, index) => counted.findIndex((each) => each.rule === rule) === index)
      .map(({ rule, verdict, message, square, isLate }) => ({
        rule,
        text: `${isLate ? 'One turn ago: ' : ''}${message}${verdict === 'fail' ? '' : ' This course does not allow that.'}`,
        // A bug can send a piece off the board.
        ...(square && square.row >= 0 && square.col >= 0 && { square }),
      }));
  }

  private outcomeOn(ending: CastEnding): Pick<CastStep, 'status' | 'reason'> {
    const { belief, isLeaving, hasBegun } = this.memory;
    if (ending === 'crash' || ending === 'hang') return { status: 'ended', reason: ending };
    if (ending === 'stopped' || isLeaving || !hasBegun) return { status: 'quit' };
    return { status: this.referee.judge.isWon(belief) ? 'won' : 'lost' };
  }

  private whyRefused({ key, rows, ending, floors }: CastTurn): string | undefined {
    const { level, referee, memory } = this;
    if (key === undefined && !rows && !ending) return 'Give a "key", "rows" or an "ending".';
    if (floors !== undefined && memory.hasBegun) return '"floors" goes only with the first turn.';
    if (floors !== undefined && floors > level.floors.length)
      return `"floors" can be at most ${level.floors.length} on this level.`;
    if (!rows) return undefined;
    const fits = (floor: Rows): boolean =>
      floor.length === rows.length && rows.every(({ length }) => length === widthOf(floor));
    if (!level.floors.some(fits)) {
      const sizes = new Set(level.floors.map((floor) => `${floor.length} of ${widthOf(floor)}`));
      return `The rows must lie on the level's grid: ${[...sizes].slice(0, 5).join(', or ')} characters each.`;
    }
    if (rows.some((row) => /[^ -~]/.test(row))) return 'A board may hold only printable ASCII.';
    return isCrowded(rows, referee) ? TOO_MANY_PIECES : undefined;
  }
}

const TOO_MANY_PIECES = `A cast's board may have at most ${CAST_LIMITS.pieces} players and monsters.`;

function isCrowded(rows: Rows, { ruleset }: Referee): boolean {
  return findKind(rows, ruleset.guide, 'player', 'monster').length > CAST_LIMITS.pieces;
}

export function whyNotCastable(referee: Referee, { floors }: Level): string | undefined {
  if (floors.some((rows) => rows.length * widthOf(rows) > CAST_LIMITS.squares))
    return "A cast's floor may have at most 10,000 squares.";
  return floors.some((rows) => isCrowded(rows, referee)) ? TOO_MANY_PIECES : undefined;
}
