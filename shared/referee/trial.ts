import { DIRECTIONS, indexOf, neighbour, sameSquare, tileAt } from '../engine/grid.js';
import type { Rows, Square } from '../engine/grid.js';
import { distancesFrom, UNREACHABLE } from '../engine/paths.js';
import { fault, openWays, type Belief, type Judge, type Ruling } from './judge.js';
import { LastWords } from './last-words.js';
import type { Breakdown, Run, Shown } from './program.js';

export interface Evidence {
  readonly files: Readonly<Record<string, string>>;
  readonly keys: string;
  /** Empty where the program drew no board. */
  readonly before: Rows;
  readonly after: Rows;
  readonly square?: Square;
  /** The end of what it printed, without the board. */
  readonly output?: string;
}

export interface Finding extends Ruling {
  readonly evidence: Evidence;
  readonly breakdown?: Breakdown;
}

const OUTPUT_LINES = 15;
const LONGEST_LINE = 200;

/** One run of a program on one level, in which the judge sees every turn. */
export class Trial<State extends Belief = Belief> {
  findings: Finding[] = [];
  keys = '';
  shown: Shown;
  hasSeenBoard = false;
  isOver = false;
  /** Of the last turn. */
  evidence: Evidence;
  private earlierEvidence: Evidence;
  private readonly lastWords: LastWords;

  constructor(
    private readonly run: Run,
    private readonly judge: Judge<State>,
    public state: State,
    private readonly canWalkOn: (tile: string) => boolean,
  ) {
    this.shown = run.first;
    this.lastWords = new LastWords(run.first.text, judge.canBeLost);
    this.evidence = this.earlierEvidence = { files: run.files, keys: '', before: [], after: [] };
    this.see(undefined);
  }

  /** Whether the program still takes keys. */
  get isOn(): boolean {
    return !this.isOver && !this.shown.breakdown;
  }

  /** False if the game was over before the last key. */
  async press(keys: string): Promise<boolean> {
    for (const key of keys) {
      if (!this.isOn) return false;
      this.keys += key;
      this.shown = await this.run.press(key);
      this.see(key);
    }
    return true;
  }

  /** Types an answer to a question of the program's, which is no turn. */
  async answer(text: string): Promise<void> {
    if (!this.shown.hasExited && !this.shown.breakdown) this.shown = await this.run.press(text);
  }

  /** Steers by what the program draws. False if the player did not get there. */
  async walkTo(goal: Square, mostKeys = 60): Promise<boolean> {
    for (let count = 0; count < mostKeys && !this.isAt(goal); count++) {
      const key = this.keyTowards(goal);
      if (key === undefined || !(await this.press(key))) return false;
    }
    return this.isAt(goal);
  }

  isAt(square: Square): boolean {
    return sameSquare(this.state.player, square);
  }

  /** The first step of a shortest way that crosses nothing special. */
  keyTowards(goal: Square): string | undefined {
    const { terrain, player } = this.state;
    const distances = distancesFrom(terrain, [goal], this.canWalkOn);
    const [best] = DIRECTIONS.map((way) => ({ key: way.key, to: neighbour(player, way) }))
      .filter(({ to }) => tileAt(terrain, to) !== undefined)
      .map(({ key, to }) => ({ key, left: distances[indexOf(terrain, to)] ?? UNREACHABLE }))
      .filter(({ left }) => left !== UNREACHABLE)
      .sort((a, b) => a.left - b.left);
    return best?.key;
  }

  /** Lets a turn pass by stepping to and fro, which relies on no other rule. */
  async pace(): Promise<boolean> {
    const { terrain, player } = this.state;
    const open = openWays(terrain, player);
    const back = { a: 'd', d: 'a', w: 's', s: 'w' }[this.keys.slice(-1)];
    const way = open.find(({ key }) => key === back) ?? open.at(-1);
    return way !== undefined && this.press(way.key);
  }

  /** For what only a probe can tell. The last turn is its evidence. */
  note(ruling: Ruling, breakdown?: Breakdown): void {
    const evidence = ruling.isLate ? this.earlierEvidence : this.evidence;
    const { square } = ruling;
    this.findings.push({
      ...ruling,
      evidence: { ...evidence, ...(square && { square }) },
      ...(breakdown && { breakdown }),
    });
  }

  /** Notes a fault. */
  accuse(...charge: Parameters<typeof fault>): void {
    this.note(fault(...charge));
  }

  hasFailed(...rules: string[]): boolean {
    return this.findings.some(({ rule, verdict }) => verdict === 'fail' && rules.includes(rule));
  }

  stop(): Promise<void> {
    return this.run.stop();
  }

  private see(key: string | undefined): void {
    const { text, hasExited, breakdown } = this.shown;
    this.isOver = hasExited || this.lastWords.areIn(text);
    // Some programs begin the next game at once, and its first board says nothing about this one.
    const isNextGame =
      this.isOver && !hasExited && this.shown.rows?.join() === this.run.first.rows?.join();
    const { rows, drawn = [] }: Partial<Shown> = isNextGame ? {} : this.shown;
    const { files, before, after } = (this.earlierEvidence = this.evidence);
    const output = text
      .split('\n')
      .slice(-OUTPUT_LINES)
      .map((line) => line.slice(0, LONGEST_LINE))
      .join('\n');
    this.evidence = {
      files,
      keys: this.keys,
      before: after.length > 0 ? after : before,
      after: drawn,
      output,
    };
    this.hasSeenBoard ||= rows !== undefined;
    if (breakdown) {
      const when = key === undefined ? 'before the first key' : `on the key "${key}"`;
      const rule = key === undefined ? '' : this.judge.ruleAtStake(this.state, key);
      return this.note(fault(rule, `The program ${breakdown.what} ${when}.`), breakdown);
    }
    const { state, rulings } = this.judge.turn(this.state, { key, rows, isOver: this.isOver });
    this.state = state;
    for (const ruling of rulings) this.note(ruling);
  }
}
