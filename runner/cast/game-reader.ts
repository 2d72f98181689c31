import type { Rows } from '@mazecast/shared/engine/grid';
import type { CastEnding, CastTurn } from '@mazecast/shared/referee/cast-judge';
import { asksAsIn, hintsAtEnding, linesIn, pauseIn } from '@mazecast/shared/referee/words';
import type { Found } from './board-finder.js';
import { endedBy, matchKeys, withoutKeys } from './matching.js';

export interface TurnSink {
  send(turn: CastTurn): void;
  /** Whether these turns would break a rule, if they were sent next. */
  wouldAccuse(turns: readonly CastTurn[]): boolean;
}

/** A line that was typed, and what the program printed in answer. */
interface Exchange extends Found {
  readonly typed: string;
}

/** Reads the turns of one game. Where the program's words leave a doubt, the turn is held until its next answer settles that. */
export class GameReader {
  private readonly firstBoard: string;
  private readonly usualLines: readonly string[];
  private held: { readonly exchange: Exchange; readonly isPause: boolean } | undefined;
  /** Set while the program may be further on than the last board that was read. */
  private isBehind = false;

  /** `opening` is what the program printed up to its first request for a move. */
  constructor(
    private readonly sink: TurnSink,
    public rows: Rows,
    private readonly opening: string,
  ) {
    this.firstBoard = rows.join();
    this.usualLines = linesIn(opening);
  }

  /** True if the game is over. `exit` is given once the program is gone. */
  read(typed: string, found: Found, exit: CastEnding | undefined): boolean {
    const [{ held }, next] = [this, { ...found, typed }];
    this.held = undefined;
    if (!held) return this.take(next, exit);
    return held.isPause
      ? this.afterPause(held.exchange, next, exit)
      : this.afterLastWords(held.exchange, next, exit);
  }

  /** What is typed at a pause is no key, and what follows belongs to the turn before. */
  private afterPause(held: Exchange, next: Exchange, exit: CastEnding | undefined): boolean {
    const hasBoard = next.boards.length > 0;
    // `cin >>` skips an empty line, and waits on in silence.
    if (!hasBoard && next.text === '' && !exit) return this.hold(held, true);
    const boards = hasBoard ? next.boards : held.boards;
    const whole = { ...next, typed: held.typed, boards, text: `${held.text}\n${next.text}` };
    const wasMove = next.typed !== '' && !exit && this.accuses(whole) && !this.accuses(held);
    if (!wasMove) return this.take(whole, exit, next.text);
    this.send(held, undefined);
    return this.take(next, exit);
  }

  /** A new board that follows from the held one shows that the game has gone on. */
  private afterLastWords(held: Exchange, next: Exchange, exit: CastEnding | undefined): boolean {
    const rows = next.boards.at(-1);
    const isNew = rows !== undefined && rows.join() !== (held.boards.at(-1) ?? this.rows).join();
    if (!isNew) return exit ? this.send(held, this.endingOf(held, exit)) : this.hold(held, false);
    const both = [...this.turnsOf(held), ...this.turnsOf(next)];
    if (rows.join() === this.firstBoard && this.sink.wouldAccuse(both))
      return this.send(held, 'over');
    this.send(held, undefined);
    return this.take(next, exit);
  }

  /** `lastText` is what the program printed since it last waited. */
  private take(
    exchange: Exchange,
    exit: CastEnding | undefined,
    lastText = exchange.text,
  ): boolean {
    if (exit) return this.send(exchange, this.endingOf(exchange, exit));
    if (pauseIn(lastText) !== undefined && !asksAsIn(this.opening, lastText))
      return this.hold(exchange, true);
    if (!this.hintsAtEnding(exchange)) return this.send(exchange, undefined);

    const last = exchange.boards.at(-1)?.join();
    // Some programs begin the next game at once, and its first board says nothing about this one.
    const lastTurn = { ...exchange, boards: exchange.boards.slice(0, -1) };
    if (last === this.firstBoard && (this.accuses(exchange) || !this.accuses(lastTurn, 'over')))
      return this.send(lastTurn, 'over');
    const isUnexplained = last === undefined && this.accuses(exchange);
    if (asksAsIn(this.opening, lastText) && !isUnexplained) return this.send(exchange, undefined);
    // The audience need not wait for an ending that the rules foresee.
    const isForeseen = !this.accuses(exchange, 'over') && (last !== undefined || isUnexplained);
    return isForeseen ? this.send(exchange, 'over') : this.hold(exchange, false);
  }

  private hintsAtEnding({ text }: Exchange): boolean {
    return hintsAtEnding(linesIn(text).filter((line) => !this.usualLines.includes(line)));
  }

  /** A student who is shown the end of the game may leave by Ctrl-C. */
  private endingOf(exchange: Exchange, exit: CastEnding | undefined): CastEnding {
    const wasOver = this.hintsAtEnding(exchange) && !this.accuses(exchange, 'over');
    return exit === undefined || (exit === 'stopped' && wasOver) ? 'over' : exit;
  }

  private hold(exchange: Exchange, isPause: boolean): false {
    this.held = { exchange, isPause };
    return false;
  }

  private accuses(exchange: Exchange, ending?: CastEnding): boolean {
    return this.sink.wouldAccuse(this.turnsOf(exchange, ending));
  }

  private turnsOf({ typed, boards }: Exchange, ending?: CastEnding): readonly CastTurn[] {
    return endedBy(ending, matchKeys(typed, boards, this.rows, ending === 'over').turns);
  }

  private send(exchange: Exchange, ending: CastEnding | undefined): boolean {
    const { typed, boards, hasUnread } = exchange;
    const match = matchKeys(typed, boards, this.rows, ending === 'over');
    const isUnsure =
      this.isBehind || hasUnread || (match.isGuess && this.accuses(exchange, ending));
    for (const turn of endedBy(ending, isUnsure ? withoutKeys(match.turns) : match.turns))
      this.sink.send(turn);
    this.isBehind = boards.length === 0 && (isUnsure || (match.isGuess && typed !== ''));
    this.rows = boards.at(-1) ?? this.rows;
    return ending !== undefined;
  }
}
