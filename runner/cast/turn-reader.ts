import { unwrap } from '@mazecast/shared/basics/result';
import { openGame, viewGame } from '@mazecast/shared/engine/game';
import type { Level } from '@mazecast/shared/engine/level';
import type { CastEnding } from '@mazecast/shared/referee/cast-judge';
import type { Referee } from '@mazecast/shared/referee/referee';
import { replyTo } from '../learning/questions.js';
import { Display } from '../running/display.js';
import { BoardFinder, type Candidate, type Found } from './board-finder.js';
import { edited, endsLine } from './line-editing.js';
import { GameReader, type TurnSink } from './game-reader.js';

export interface TurnListener extends TurnSink {
  /** The turns that follow are of a game on this level. */
  begin(level: Level): void;
}

/** Makes turns of what was typed and what the program then printed. Nothing else of either is passed on. */
export class TurnReader {
  /** The last line of an ordinary turn. */
  prompt: string | undefined;
  private readonly display = new Display();
  private readonly finder: BoardFinder;
  private line = '';
  /** What the program printed last, which the next line answers. */
  private question = '';
  private takesSingleKeys = false;
  private game: GameReader | undefined;
  private firstBoard: string | undefined;
  private hasEnded = false;

  constructor(
    private readonly referee: Referee,
    candidates: readonly Candidate[],
    private readonly listener: TurnListener,
    /** How many floors the program plays, if its command says so. */
    private floors: number | undefined,
  ) {
    this.finder = new BoardFinder(referee.ruleset, candidates);
  }

  get hasSeenBoard(): boolean {
    return this.firstBoard !== undefined;
  }

  /** `ending` is given once the program is gone. */
  async read(piece: string, printed: string, ending: CastEnding | undefined): Promise<void> {
    const isEntered = endsLine(piece);
    this.line = edited(this.line, piece);
    const typed = isEntered || piece === '' ? this.line.trim() : piece;
    const lines = await this.display.linesOf(printed, piece);
    // One board more than there are keys shows that the two do not match.
    const found = this.finder.find(lines, typed.length > 1 ? typed.length + 1 : 1);
    const last = found.boards.at(-1);
    // A line editor may draw the screen again while a line is still being typed.
    const isNew = last !== undefined && last.join() !== this.game?.rows.join();
    this.takesSingleKeys ||= isNew && piece !== '' && !isEntered && this.game !== undefined;
    if (!isEntered && !isNew && !ending && !(this.takesSingleKeys && piece !== '')) return;

    this.line = '';
    if (this.game) this.readTurn(this.game, typed, found, ending);
    else this.readOpening(typed, found, ending);
    if (found.text !== '') this.question = found.text;
  }

  close(): void {
    this.display.close();
  }

  /** Before a game's first board, what is typed is an answer and no key. */
  private readOpening(
    typed: string,
    { boards, text }: Found,
    ending: CastEnding | undefined,
  ): void {
    const asked = replyTo(this.question.split('\n'));
    const count = /^[1-9]\d?(?=[\sa-z]|$)/i.exec(typed)?.[0];
    if (count && (asked === 'count' || this.question === '')) this.floors = Number(count);
    const [rows, level] = [boards.at(-1), this.finder.chosen?.level];
    if (!rows || !level || (this.hasEnded && rows.join() !== this.firstBoard)) {
      if (ending && !this.hasEnded) this.listener.send({ ending });
      return;
    }
    this.firstBoard = rows.join();
    this.game = new GameReader(this.listener, rows, `${this.question}\n${text}`);
    // Some programs draw nothing before their first command.
    const isMove = this.isCommand(typed) && !this.hasEnded && (asked ?? 'move') === 'move';
    const floors =
      this.floors === undefined ? undefined : Math.min(this.floors, level.floors.length);
    this.listener.begin(level);
    const first = { key: isMove ? typed : undefined, rows, floors, ending };
    // Keys may follow the answer on its line, as in "2 dd", and the board is then no longer the first.
    const tail = /(?:^|[\d\s])([a-z]+)$/i.exec(typed)?.[1] ?? '';
    const mayHaveMoved =
      typed.length > 1 &&
      (boards.length > 1 || Array.from(tail).some((key) => this.isCommand(key)));
    if (!mayHaveMoved || !this.listener.wouldAccuse([first])) return this.listener.send(first);
    const options = { floors: floors ?? level.floors.length };
    const start = viewGame(unwrap(openGame(this.referee.ruleset, { level, options, seed: '' })));
    this.listener.send({ rows: start.rows, floors });
    this.listener.send({ rows, ending });
  }

  private isCommand(typed: string): boolean {
    return this.referee.ruleset.guide.commands.some(({ key }) => key === typed.toLowerCase());
  }

  private readTurn(
    game: GameReader,
    typed: string,
    found: Found,
    exit: CastEnding | undefined,
  ): void {
    const isOver = game.read(typed, found, exit);
    const [before, now] = [this.question, found.text].map((each) =>
      each.split('\n').at(-1)?.trim(),
    );
    if (found.boards.length > 0 && before === now) this.prompt = now;
    if (!isOver) return;
    [this.game, this.hasEnded] = [undefined, true];
    if (!exit && found.boards.at(-1)?.join() === this.firstBoard)
      this.readOpening('', found, undefined);
  }
}
