import { required } from '@mazecast/shared/basics/result';
import type { ChecklistRow } from '@mazecast/shared/protocol/checklists';
import type { ClassControl } from '@mazecast/shared/protocol/class-controls';
import type { Attendee, StudentTile } from '@mazecast/shared/protocol/class-messages';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type {
  Board,
  Joined,
  Message,
  ServerMessage,
} from '@mazecast/shared/protocol/server-messages';
import { checkedTest } from './callers-test.js';
import type { BasicApi } from './basic-api.js';
import type { WaitOptions } from './errors.js';
import { Session, type SessionOptions } from './session.js';

/** An instructor's view of a class: every student's newest board, over one socket. */
export class MonitoredClass extends Session implements AsyncIterable<Board> {
  private tiles = new Map<string, StudentTile>();
  private readonly newestBoards = new Map<string, Board>();
  private readonly rows = new Map<string, ChecklistRow[]>();
  private hasRoster = false;

  constructor(
    url: string,
    /** @internal */
    readonly request: Request<'monitor'>,
    options: SessionOptions,
    private readonly api: BasicApi,
  ) {
    super(url, request, options);
  }

  get joined(): Extract<Joined, { role: 'instructor' }> {
    return required(this.latest('joined'), 'the class to have been joined') as Extract<
      Joined,
      { role: 'instructor' }
    >;
  }

  /** In the order of joining. */
  get students(): StudentTile[] {
    return [...this.tiles.values()];
  }

  /** The students who are not among `students`, because they only watch or their game is damaged. */
  get attendees(): Attendee[] {
    return this.latest('attendees')?.students ?? [];
  }

  /** The oldest first. */
  get hands(): Message<'hands'>['queue'] {
    return this.latest('hands')?.queue ?? [];
  }

  /** Each student's last checklist. */
  get checklists(): ChecklistRow[] {
    return [...this.rows.values()].flatMap((rows) => rows.slice(0, 1));
  }

  /** Each student's last checklist of each game. */
  get allChecklists(): ChecklistRow[] {
    return [...this.rows.values()].flat();
  }

  boardOf({ game }: { readonly game: string }): Board | undefined {
    return this.newestBoards.get(game);
  }

  /** Settles once the control is stored, and holds in every game that it concerns. */
  control(control: ClassControl, options?: WaitOptions): Promise<void> {
    return this.api.control(this.request.class, this.request.key, control, options);
  }

  /** The first student to pass `test`, now or later. */
  async untilStudent(
    test: (student: StudentTile, board: Board | undefined) => boolean,
    options: WaitOptions = {},
  ): Promise<StudentTile> {
    const passes = checkedTest(test);
    const find = (): StudentTile | undefined =>
      this.students.find((student) => passes(student, this.boardOf(student)));
    return find() ?? this.wait('a matching student', find, options);
  }

  /** The boards of all games, as they arrive, until the session is closed. */
  async *boards({ signal }: Pick<WaitOptions, 'signal'> = {}): AsyncGenerator<Board> {
    for (let board; (board = await this.queue.take(signal));) yield board;
  }

  [Symbol.asyncIterator](): AsyncGenerator<Board> {
    return this.boards();
  }

  protected absorb(message: ServerMessage): boolean {
    if (message.type === 'joined') this.hasRoster = false;
    if (message.type === 'joined' || (message.type === 'checklists' && message.isWhole))
      this.rows.clear();
    if (message.type === 'checklists') {
      for (const row of message.rows) this.rows.set(row.student, [row]);
      for (const row of message.otherRows ?? []) this.rows.get(row.student)?.push(row);
      for (const student of message.gone) this.rows.delete(student);
    }
    if (message.type === 'board') {
      this.newestBoards.set(message.game, message);
      this.queue.push(message);
    }
    if (message.type !== 'roster') return true;
    this.hasRoster = true;
    for (const tile of message.students) this.tiles.set(tile.student, tile);
    if (message.order)
      this.tiles = new Map(
        message.order.flatMap((id) =>
          this.tiles.has(id) ? [[id, required(this.tiles.get(id), 'a tile')]] : [],
        ),
      );
    const current = new Set(this.students.map(({ game }) => game));
    for (const game of this.newestBoards.keys())
      if (!current.has(game)) this.newestBoards.delete(game);
    return true;
  }

  protected completesJoin(): boolean {
    return this.hasRoster && this.students.every(({ game }) => this.newestBoards.has(game));
  }
}
