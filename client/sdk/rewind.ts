import type { Board } from '@mazecast/shared/protocol/server-messages';
import type { BasicApi } from './basic-api.js';
import type { WatchedGame } from './games.js';

/** The rows that one request brings. A poor link gets them, compressed, within a second. */
const CHARACTERS_AT_ONCE = 20_000;
const MOST_AT_ONCE = 40;
const MOST_CHARACTERS_KEPT = 1_000_000;

/** Lets a spectator look at the earlier turns of a game that goes on. It lasts for one game. */
export class Rewind {
  /** The turn that is wanted. Undefined while the spectator is live. */
  turn: number | undefined;
  /** That turn's board, or the one shown before it while it is on its way. */
  board: Board | undefined;
  failure: Error | undefined;
  readonly gameId: string;
  private readonly known = new Map<number, Board>();
  private isLoading = false;

  constructor(
    private readonly api: BasicApi,
    private readonly game: WatchedGame,
    private readonly changed: () => void,
  ) {
    this.gameId = game.id;
  }

  /** Where the spectator is. Undefined while they are live. */
  get caption(): string | undefined {
    const { turn, status } = this.game.board;
    if (this.turn === undefined) return undefined;
    if (this.board?.turn !== this.turn) return `Going to turn ${this.turn}…`;
    return `Rewound to turn ${this.turn} of ${turn}${status === 'playing' ? '' : '. The game is over.'}`;
  }

  /** The newest turn, or any later one, is live. */
  seek(turn: number): void {
    const { board: newest } = this.game;
    this.turn = Math.max(0, turn) < newest.turn ? Math.max(0, turn) : undefined;
    this.failure = undefined;
    this.show();
  }

  step(turns: number): void {
    this.seek((this.turn ?? this.game.board.turn) + turns);
  }

  private show(): void {
    const { turn } = this;
    const found = turn === undefined ? undefined : this.known.get(turn);
    this.board = turn === undefined ? undefined : (found ?? this.board ?? this.game.board);
    if (turn !== undefined && !found && !this.isLoading && !this.failure) void this.load(turn);
    this.changed();
  }

  /** One request at a time, so a drag asks only for the turns at which it rests. */
  private async load(turn: number): Promise<void> {
    const { api, game, gameId, known } = this;
    const { rows, monsters } = game.board;
    const size = rows.join('').length + 20 * monsters.length;
    const reach = Math.floor(Math.min(MOST_AT_ONCE, CHARACTERS_AT_ONCE / size) / 2);
    this.isLoading = true;
    try {
      const options = { key: game.request.key, timeoutMs: 60_000 };
      const { boards } = await api.boards(gameId, Math.max(0, turn - reach), turn + reach, options);
      if (known.size * size > MOST_CHARACTERS_KEPT) known.clear();
      for (const board of boards) known.set(board.turn, board);
      if (!known.has(turn)) throw new Error(`The server has no turn ${turn}.`);
    } catch (error) {
      if (this.turn !== undefined) this.failure = error as Error;
      if (game.state === 'reconnecting') this.retryOnReturn();
    }
    this.isLoading = false;
    this.show();
  }

  private retryOnReturn(): void {
    const stop = this.game.on('joined', () => {
      stop();
      if (this.turn !== undefined) this.seek(this.turn);
    });
  }
}
