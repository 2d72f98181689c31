import { isDeepStrictEqual } from 'node:util';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { Attendee, StudentTile } from '@mazecast/shared/protocol/class-messages';
import type { Board, Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { Batch } from '../../basics/batch.js';
import type { Explain } from '../../basics/failures.js';
import { inSlices } from '../../basics/slices.js';
import { time } from '../../basics/time.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { HostClass } from '../host-class.js';
import { attemptsIn, type Ranked } from '../results/scores.js';
import {
  enrolledStudents,
  lastRoundOfLesson,
  newestGameIds,
  openRound,
  shownGameId,
  type Student,
} from '../state/class-state.js';
import { isBusyCasting, noteActivity } from './activity.js';
import { Lists } from './lists.js';
import { Standings } from './standings.js';
import { attendeeOf, tileOf } from './tiles.js';

const GAP_MS = 250;
/** Idleness is the one change that no event announces. */
const IDLE_CHECK_MS = 2000;
const ROWS_FOR_STUDENTS = 10;

type Placed = Ranked & { readonly rank: number };

interface Followed {
  readonly live: LiveGame;
  readonly stop: () => void;
  /** The board that instructors last got. */
  sent?: Board;
}

/** Follows each student's current game, and sends what has changed a few times a second. */
export class Wall {
  private readonly batch = new Batch(
    () => void (this.nextUpdate ?? this.update().catch(this.explain)),
  );
  /** An update that waits for the one before it. It will see every change so far, so no other is queued. */
  private nextUpdate: Promise<void> | undefined;
  private readonly followed = new Map<string, Followed>();
  private tiles = new Map<string, StudentTile>();
  private leaderboards: { readonly all?: ServerMessage; readonly top?: ServerMessage } = {};
  /** The games that the last update could not open. */
  private readonly unreadable = new Set<string>();
  private readonly standings: Standings;
  private readonly lists: Lists;
  private readonly updates = new TaskQueue();
  private readers = 0;
  private idleCheck: NodeJS.Timeout | undefined;

  constructor(
    private readonly liveClass: HostClass,
    private readonly games: Games,
    private readonly explain: Explain,
  ) {
    this.standings = new Standings(liveClass);
    this.lists = new Lists(liveClass);
  }

  readonly changed = (): void => this.batch.request(GAP_MS);

  /** Keeps the tiles up to date until the returned function is called. */
  watch(): () => void {
    if (this.readers++ === 0)
      this.idleCheck = time.setInterval(this.changed, IDLE_CHECK_MS).unref();
    let isStopped = false;
    return () => {
      if (isStopped) return;
      isStopped = true;
      if (--this.readers === 0) time.clearInterval(this.idleCheck);
      this.changed();
    };
  }

  update(): Promise<void> {
    return (this.nextUpdate ??= this.updates.run(() => {
      this.nextUpdate = undefined;
      return this.sendChanges();
    }));
  }

  snapshotForStudents(): ServerMessage[] {
    return this.leaderboards.top ? [this.leaderboards.top] : [];
  }

  snapshotForInstructors(): ServerMessage[] {
    const roster: ServerMessage = {
      type: 'roster',
      order: [...this.tiles.keys()],
      students: [...this.tiles.values()],
    };
    const boards = [...this.followed.values()].map(({ live }) => live.board());
    const { all } = this.leaderboards;
    return [...this.lists.snapshot(), roster, ...boards, ...(all ? [all] : [])];
  }

  /** Each step goes in slices, since a full class has a thousand games, and a board may have 40,000 squares. */
  private async sendChanges(): Promise<void> {
    const { state, scores } = this.liveClass;
    const students = enrolledStudents(state);
    const gameIds = this.needsGames ? students.flatMap(newestGameIds) : [];
    await this.follow(new Set(gameIds));
    if (this.readers > 0) await this.sendTiles(students);
    if (this.readers === 0 && this.liveClass.students.subscribers === 0) return;

    const round = lastRoundOfLesson(state);
    const players = round ? students.map((student) => attemptsIn(student, round.number)) : [];
    const everyone = round ? await scores.ranking(players, round) : [];
    const ranking = everyone.filter((each): each is Placed => each.rank !== null);
    if (round) this.sendLeaderboards(round.number, ranking);
    else this.leaderboards = {};
    await this.standings.send(new Map(ranking.map(({ student, rank }) => [student.id, rank])));
  }

  /** An instructor needs them for the tiles, and students for the leaderboard of an open round. */
  private get needsGames(): boolean {
    const { students, state } = this.liveClass;
    return this.readers > 0 || (students.subscribers > 0 && openRound(state) !== undefined);
  }

  private async follow(ids: ReadonlySet<string>): Promise<void> {
    await inSlices(this.followed, ([id, { live, stop, sent }]) => {
      // When a student starts anew, the old game ends a moment later. Instructors must still get that last board.
      const isEnding = this.readers > 0 && live.isPlaying && !live.journal.isRemoved;
      if (ids.has(id) || isEnding) return;
      if (this.readers > 0 && live.board() !== sent)
        this.liveClass.instructors.publish(live.board());
      stop();
      this.followed.delete(id);
    });
    this.unreadable.clear();
    const start = (id: string, live: LiveGame | undefined): void => {
      if (!live) return void this.unreadable.add(id);
      const release = this.games.follow(live);
      live.observers.add(this.changed);
      const stop = (): void => {
        live.observers.delete(this.changed);
        release();
      };
      this.followed.set(live.id, { live, stop });
    };
    const missing = [...ids].filter((id) => !this.followed.has(id));
    // Whoever asked may leave meanwhile.
    await inSlices(
      missing,
      (id) =>
        this.needsGames ? this.games.useIfReadable(id, (live) => start(id, live)) : undefined,
      { atOnce: 10 },
    );
  }

  private async sendTiles(students: readonly Student[]): Promise<void> {
    const { state, scores, instructors, audience } = this.liveClass;
    const [tiles, attendees] = [new Map<string, StudentTile>(), [] as Attendee[]];
    const watching = audience.ids;
    await inSlices(students, async (student) => {
      const live = this.shownGameOf(student);
      const online = watching.has(student.id);
      const damaged = this.unreadable.has(shownGameId(student) ?? '');
      if (live) tiles.set(student.id, await tileOf(state, student, live, scores, online));
      else attendees.push(...attendeeOf(state, student, { online, damaged }));
    });
    this.lists.send(attendees);
    const changed = [...tiles.values()].filter(
      (tile) => JSON.stringify(tile) !== JSON.stringify(this.tiles.get(tile.student)),
    );
    const order =
      [...tiles.keys()].join() === [...this.tiles.keys()].join() ? undefined : [...tiles.keys()];
    this.tiles = tiles;
    if (changed.length > 0 || order)
      instructors.publish({ type: 'roster', order, students: changed });
    await inSlices(this.followed.values(), (followed) => {
      const board = followed.live.board();
      if (board !== followed.sent) instructors.publish((followed.sent = board));
    });
  }

  private shownGameOf(student: Student): LiveGame | undefined {
    const [game, cast] = newestGameIds(student).map((id) => this.followed.get(id)?.live);
    if (!game || !cast) return this.followed.get(shownGameId(student) ?? '')?.live;
    const isCasting = isBusyCasting(student, game, cast);
    if (isCasting !== student.isCasting)
      noteActivity(this.liveClass.journal, student, isCasting).catch(this.explain);
    return isCasting ? cast : game;
  }

  private sendLeaderboards(round: number, ranking: readonly Placed[]): void {
    const rows = ranking.map(({ rank, student: { name }, score: { status, turns, progress } }) => ({
      rank,
      name,
      status,
      turns,
      progress,
    }));
    const all: Message<'leaderboard'> = { type: 'leaderboard', round, rows };
    const top = { ...all, rows: rows.slice(0, ROWS_FOR_STUDENTS) };
    if (!isDeepStrictEqual(all, this.leaderboards.all)) this.liveClass.instructors.publish(all);
    if (!isDeepStrictEqual(top, this.leaderboards.top)) this.liveClass.students.publish(top);
    this.leaderboards = { all, top };
  }
}
