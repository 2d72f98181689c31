import { DIRECTIONS, indexOf, neighbour, sameSquare, tileAt } from '../engine/grid.js';
import type { Rows, Square } from '../engine/grid.js';
import { QUIT_COMMAND } from '../engine/guide.js';
import { distancesFrom, UNREACHABLE } from '../engine/paths.js';
import { fault, isFault, openWays, type Belief, type Judge, type Ruling } from './judge.js';
import type { Breakdown, Run, Shown } from './program.js';
import { asksAsIn, hintsAtEnding, linesIn } from './words.js';

export interface Evidence {
  readonly files: Readonly<Record<string, string>>;
  /** The same level, in the handout's letters. */
  readonly floors?: readonly Rows[];
  readonly keys: string;
  /** The last boards that the program drew. `turn` counts the keys before each. */
  readonly boards?: readonly { readonly turn: number; readonly rows: Rows }[] | undefined;
  /** Empty where the program drew no board. */
  readonly before: Rows;
  readonly after: Rows;
  /** The nearest board that the rules allow. */
  readonly allowed?: Rows;
  readonly square?: Square;
  /** The end of what it printed, without the board. */
  readonly output?: string;
}

export interface Finding extends Ruling {
  readonly evidence: Evidence;
  readonly breakdown?: Breakdown;
}

/** Finding out that a game went on has cost a step which the probe did not plan, so the probe must begin again. */
export class FalseEnding extends Error {}

const OUTPUT_LINES = 25;
const LONGEST_LINE = 200;
const KEPT_BOARDS = 25;

/** One run of a program on one level, in which the judge sees every turn. */
export class Trial<State extends Belief = Belief> {
  findings: Finding[] = [];
  keys = '';
  state: State;
  shown: Shown;
  /** The lines of the last turn that no earlier turn had. */
  news: readonly string[] = [];
  hasSeenBoard = false;
  /** Whether some board has shown the player to have moved. */
  hasMoved = false;
  isOver = false;
  /** Of the last turn. */
  evidence: Evidence;
  private earlierEvidence: Evidence;
  private readonly said: Set<string>;
  private readonly firstSquare: Square;

  constructor(
    private readonly run: Run,
    private readonly judge: Judge<State>,
    private readonly falseEndings: Set<string>,
  ) {
    this.state = judge.start(run.level);
    this.shown = run.first;
    this.said = new Set(linesIn(run.first.text));
    this.evidence = this.earlierEvidence = { files: run.files, keys: '', before: [], after: [] };
    this.isOver = run.first.hasExited;
    this.see(undefined);
    this.firstSquare = this.state.player;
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
      this.news = linesIn(this.shown.text).filter((line) => !this.said.has(line));
      for (const line of this.news) this.said.add(line);
      this.isOver = this.shown.hasExited || (await this.hasEnded(key));
      this.see(key);
      this.hasMoved ||= !!this.shown.rows && !this.isAt(this.firstSquare);
    }
    return true;
  }

  /** Types a line that is no turn, such as the answer to a question. `rule` is charged if that ends in a crash. */
  async answer(text: string, rule: string): Promise<void> {
    if (this.shown.hasExited || this.shown.breakdown) return;
    this.shown = await this.run.press(text);
    if (!this.shown.breakdown) return;
    this.keepEvidence();
    this.noteBreakdown(this.shown.breakdown, rule, text ? `on "${text}"` : 'on an empty line');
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

  /** The first step of a shortest way that crosses nothing but floor and `tiles`. */
  keyTowards(goal: Square, tiles = ''): string | undefined {
    const { terrain, player } = this.state;
    const distances = distancesFrom(terrain, [goal], (tile) => ` ${tiles}`.includes(tile));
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
    const { square, allowed } = ruling;
    this.findings.push({
      ...ruling,
      evidence: { ...evidence, ...(square && { square }), ...(allowed && { allowed }) },
      ...(breakdown && { breakdown }),
    });
  }

  /** Notes a fault. */
  accuse(...charge: Parameters<typeof fault>): void {
    this.note(fault(...charge));
  }

  hasFailed(...rules: string[]): boolean {
    return this.findings.some((finding) => isFault(finding) && rules.includes(finding.rule));
  }

  stop(): Promise<void> {
    return this.run.stop();
  }

  /** For a program that is still open. Where its words or a missing board raise a doubt, one more step settles it. */
  private async hasEnded(key: string): Promise<boolean> {
    const { rows, text, breakdown } = this.shown;
    const isHinted = hintsAtEnding(this.news);
    if (breakdown || key.toLowerCase() === QUIT_COMMAND.key || (rows && !isHinted)) return false;
    const { state, rulings } = this.judge.turn(this.state, { key, rows, isOver: false });
    const isUnexplained = rulings.some(isFault);
    if (isHinted && this.isFirstBoard(rows)) {
      const ending = this.judge.turn(this.state, { key, isOver: true });
      if (isUnexplained || !ending.rulings.some(isFault)) return true;
    }
    const lacksBoard = !rows && isUnexplained;
    const asksAgain = asksAsIn(this.run.first.text, text);
    const isInDoubt = asksAgain ? isHinted && lacksBoard : isHinted || lacksBoard;
    const words = this.news.join('\n');
    if (!isInDoubt || this.falseEndings.has(words)) return false;

    const ways = openWays(state.terrain, state.player);
    const way = ways.find((each) => !sameSquare(neighbour(state.player, each), this.firstSquare));
    const { rows: next } = await this.run.press((way ?? ways[0] ?? DIRECTIONS[0]).key);
    const isNextGame = way !== undefined && this.isFirstBoard(next);
    if (!next || isNextGame || next.join() === rows?.join()) return true;
    this.falseEndings.add(words);
    throw new FalseEnding();
  }

  private isFirstBoard(rows: Rows | undefined): boolean {
    return rows !== undefined && rows.join() === this.run.first.rows?.join();
  }

  private see(key: string | undefined): void {
    const { hasExited, breakdown } = this.shown;
    // Some programs begin the next game at once, and its first board says nothing about this one.
    if (this.isOver && !hasExited && this.isFirstBoard(this.shown.rows))
      this.shown = { ...this.shown, rows: undefined, drawn: undefined };
    const { rows, text } = this.shown;
    this.keepEvidence();
    this.hasSeenBoard ||= rows !== undefined;
    if (breakdown)
      return key === undefined
        ? this.noteBreakdown(breakdown, '', 'before the first key')
        : this.noteBreakdown(
            breakdown,
            this.judge.ruleAtStake(this.state, key),
            `on the key "${key}"`,
          );
    const { state, rulings } = this.judge.turn(this.state, {
      key,
      rows,
      text,
      isOver: this.isOver,
    });
    this.state = state;
    for (const ruling of rulings) this.note(ruling);
  }

  private keepEvidence(): void {
    const { text, drawn = [] } = this.shown;
    const { files, before, after, boards = [] } = (this.earlierEvidence = this.evidence);
    const output = text
      .split('\n')
      .slice(-OUTPUT_LINES)
      .map((line) => line.slice(0, LONGEST_LINE))
      .join('\n');
    const lastBoard = after.length > 0 ? after : before;
    const { keys } = this;
    const newest = drawn.length > 0 ? [{ turn: keys.length, rows: drawn }] : [];
    this.evidence = {
      ...{ files, floors: this.run.level.floors, keys, before: lastBoard, after: drawn, output },
      boards: [...boards, ...newest].slice(-KEPT_BOARDS),
    };
  }

  private noteBreakdown(breakdown: Breakdown, rule: string, when: string): void {
    this.note(fault(rule, `The program ${breakdown.what} ${when}.`), breakdown);
  }
}
