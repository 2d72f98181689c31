import { required } from '@mazecast/shared/basics/result';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Reaction } from '@mazecast/shared/protocol/constants';
import type {
  Board,
  ErrorMessage,
  Joined,
  ServerMessage,
} from '@mazecast/shared/protocol/server-messages';
import { overBefore, type BoardHistory } from './board-history.js';
import { MazecastError, type WaitOptions } from './errors.js';
import { Session, type SessionEvent, type SessionOptions } from './session.js';

type JoinedAs<Role> = Extract<Joined, { role: Role }>;

/** What a player and a spectator have in common: one game, and its boards. */
export abstract class GameSession extends Session implements AsyncIterable<Board> {
  /** @internal `Client` gives each game one. The page does without. */
  history: BoardHistory | undefined;
  /** Takes the place of the `joined` message once the instructor has renamed the player. */
  private renamed: Joined | undefined;

  get joined(): JoinedAs<'player' | 'spectator'> {
    const joined = this.renamed ?? this.latest('joined');
    return required(joined, 'the game to have been joined') as JoinedAs<'player' | 'spectator'>;
  }

  /** The newest board. */
  get board(): Board {
    return required(this.latest('board'), 'the game to have been joined');
  }

  get id(): string {
    return this.board.game;
  }

  /** The board of exactly that turn, whether it has come or is still to come. It rejects if it never will. */
  async boardAt(turn: number, options: WaitOptions = {}): Promise<Board> {
    const find = (): Board | undefined => required(this.history, 'a history').at(turn);
    return find() ?? this.wait(`turn ${turn}`, find, options);
  }

  /** The board of that turn, or the newest if the game is past it. */
  async untilTurn(turn: number, options?: WaitOptions): Promise<Board> {
    const board = await this.untilBoard(
      `turn ${turn}`,
      (each) => each.turn >= turn || each.status !== 'playing',
      options,
    );
    if (board.turn >= turn) return board;
    throw overBefore(turn, board);
  }

  untilOver(options?: WaitOptions): Promise<Board> {
    return this.untilBoard('the end of the game', (board) => board.status !== 'playing', options);
  }

  /** Each board not yet read this way, up to the last of the game. */
  async *boards({ signal }: Pick<WaitOptions, 'signal'> = {}): AsyncGenerator<Board> {
    while (!this.queue.isEmpty || this.board.status === 'playing') {
      const board = await this.queue.take(signal);
      if (!board) return;
      yield board;
      if (board.status !== 'playing') return;
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<Board> {
    return this.boards();
  }

  protected absorb(message: ServerMessage): boolean {
    if (message.type === 'joined') this.renamed = undefined;
    if (message.type === 'audience' && message.name && message.name !== this.joined.name)
      this.renamed = { ...this.joined, name: message.name };
    if (message.type !== 'board') return true;
    const known = this.latest('board');
    // Joining again brings the current board, which is often the one that is known.
    if (
      known?.game === message.game &&
      known.turn === message.turn &&
      known.seq === message.seq &&
      known.status === message.status
    )
      return false;
    this.queue.push(message);
    this.history?.add(message);
    return true;
  }

  protected completesJoin(message: ServerMessage): boolean {
    return (
      message.type === 'board' &&
      message.game === (this.latest('joined') as { game?: string } | undefined)?.game
    );
  }

  private async untilBoard(
    what: string,
    test: (board: Board) => boolean,
    options: WaitOptions = {},
  ): Promise<Board> {
    const pick = (event: SessionEvent) =>
      event.type === 'board' && test(event) ? event : undefined;
    return pick(this.board) ?? this.wait(what, pick, options);
  }
}

export class WatchedGame extends GameSession {
  private readonly steering = new TaskQueue();

  constructor(
    url: string,
    /** @internal */
    readonly request: Request<'watch'>,
    options: SessionOptions,
    private readonly follow: boolean,
  ) {
    super(url, request, options);
  }

  /** Whose key it is watched with: a student's id, or `instructor`. */
  get viewer(): string | undefined {
    return this.joined.role === 'spectator' ? this.joined.viewer : undefined;
  }

  /** Suggests the next move, or answers the hall's question. Gives the refusal, if there is one. */
  vote(key: string, options: WaitOptions = {}): Promise<ErrorMessage | undefined> {
    const { turn } = this.latest('lecture')?.question ?? this.board;
    return this.tell({ type: 'vote', key, turn }, options);
  }

  /** Moves, once the instructor has handed this spectator the controls. Gives the refusal, if there is one. */
  steer(key: string, options: WaitOptions = {}): Promise<ErrorMessage | undefined> {
    // Each move names the turn that the one before it has led to.
    return this.steering.run(() =>
      this.tell({ type: 'steer', key, turn: this.board.turn }, options),
    );
  }

  react(reaction: Reaction, options: WaitOptions = {}): Promise<ErrorMessage | undefined> {
    return this.tell({ type: 'react', reaction }, options);
  }

  protected override absorb(message: ServerMessage): boolean {
    if (message.type === 'next' && this.follow) this.join({ ...this.request, game: message.next });
    return super.absorb(message);
  }
}

/** What a player and a cast have in common: a seat, and numbered turns. */
export abstract class SeatedGame extends GameSession {
  /** After joining a class: the token that holds the name. Give it to later starts as `student`. */
  student: string | undefined;
  /** The highest `seq` that the server has applied, or may have. */
  private seq = 0;

  override get joined(): JoinedAs<'player'> {
    return super.joined as JoinedAs<'player'>;
  }

  /** Keep it, to resume the game from another process. */
  get token(): string {
    return this.joined.token;
  }

  protected submit(
    request: Request<'move' | 'cast'>,
    options: WaitOptions,
  ): Promise<Board | ErrorMessage> {
    return this.inTurn(async () => {
      options.signal?.throwIfAborted();
      const [seq, game] = [this.seq + 1, this.id];
      const pick = (event: SessionEvent) =>
        (event.type === 'board' && event.seq >= seq) ||
        (event.type === 'error' && event.seq === seq)
          ? event
          : undefined;
      try {
        const answer = await this.ask([{ ...request, seq, game }], pick, options);
        return answer.type === 'error' && answer.code === 'already-applied' ? this.board : answer;
      } catch (error) {
        // The move may still be applied, so its number is not used again. The server would hold later
        // moves back until it was resent, but only on this connection, so that is dropped.
        this.seq = Math.max(this.seq, seq);
        if (this.state === 'connected') this.link.drop('A move went unanswered.');
        throw error;
      }
    });
  }

  protected override absorb(message: ServerMessage): boolean {
    if (message.type === 'joined' && message.role === 'player') {
      const { game, token, seat } = message;
      this.student = message.student ?? this.student;
      if (game !== this.latest('board')?.game) this.seq = 0;
      this.rejoinWith({ type: 'resume', game, token, seat });
    }
    if (message.type === 'board') this.seq = Math.max(this.seq, message.seq);
    return super.absorb(message);
  }
}

export class PlayedGame extends SeatedGame {
  /** Gives the next board, or the refusal. The move is applied once, however often it is resent. */
  move(key: string, options: WaitOptions = {}): Promise<Board | ErrorMessage> {
    return this.submit({ type: 'move', key }, options);
  }

  /** Plays the keys in order, and gives the last board. A refusal is thrown. */
  async play(keys: string, options?: WaitOptions): Promise<Board> {
    for (const key of keys) {
      const answer = await this.move(key, options);
      if (answer.type === 'error')
        throw new MazecastError(
          answer.code,
          `"${key}" at turn ${this.board.turn}: ${answer.message}`,
        );
    }
    return this.board;
  }

  /** Turns the spectators' votes and reactions on or off. Gives the refusal, if there is one. */
  allowAudience(open: boolean, options: WaitOptions = {}): Promise<ErrorMessage | undefined> {
    return this.tell({ type: 'allow-audience', open }, options);
  }

  /** Asks for `odds` messages, until the connection is next lost. Gives the refusal, if there is one. */
  showOdds(show: boolean, options: WaitOptions = {}): Promise<ErrorMessage | undefined> {
    return this.tell({ type: 'show-odds', show }, options);
  }

  /** Turns this object into the next game on the same level. Spectators are told to follow. With `newLevel`, a random level is drawn afresh. */
  again({
    newLevel,
    ...options
  }: WaitOptions & { readonly newLevel?: boolean } = {}): Promise<Board> {
    return this.inTurn(async () => {
      const finished = this.id;
      const pick = (event: SessionEvent) =>
        (event.type === 'error' && event.id === undefined) ||
        (event.type === 'board' && event.game !== finished)
          ? event
          : undefined;
      const answer = await this.ask([{ type: 'again', newLevel }], pick, options);
      if (answer.type === 'error') throw new MazecastError(answer.code, answer.message);
      return answer;
    });
  }
}

export type CastTurn = Omit<Request<'cast'>, 'type' | 'seq' | 'game'>;

/** A game that another program plays, and the server judges. */
export class CastGame extends SeatedGame {
  /**
   * Gives the turn's board, with a `rule-broken` event for each rule that it broke. The turn is stored
   * once, however often it is resent. A refusal is thrown.
   */
  async send(turn: CastTurn, options: WaitOptions = {}): Promise<Board> {
    const answer = await this.submit({ ...turn, type: 'cast' }, options);
    if (answer.type === 'error') throw new MazecastError(answer.code, answer.message);
    return answer;
  }
}
