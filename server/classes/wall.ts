import type { StudentTile } from '@mazecast/shared/protocol/class-messages';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { Batch } from '../basics/batch.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import { frameOf } from '../transport/socket/socket-writer.js';
import type { Classroom } from './live-class.js';
import { currentGame, openRound, presentStudents } from './class-state.js';
import type { Student } from './class-state.js';
import type { Ranked } from './scores.js';
import { tileOf } from './tiles.js';

const GAP_MS = 250;
/** Idleness is the one change that no event announces. */
const IDLE_CHECK_MS = 2000;
const ROWS_FOR_STUDENTS = 10;

interface Followed {
  readonly game: LiveGame;
  readonly stop: () => void;
  /** The board that instructors last got. */
  sent?: Buffer;
}

/** Follows each student's current game, and sends what has changed a few times a second. */
export class Wall {
  private readonly batch = new Batch(() => void this.update().catch(this.explain));
  private readonly followed = new Map<string, Followed>();
  private tiles = new Map<string, StudentTile>();
  private leaderboards: { readonly all?: Buffer; readonly top?: Buffer } = {};
  private updating: Promise<unknown> = Promise.resolve();
  private watchers = 0;
  private idleCheck: NodeJS.Timeout | undefined;

  constructor(
    private readonly room: Classroom,
    private readonly games: Games,
    private readonly explain: (error: unknown) => unknown,
  ) {}

  readonly changed = (): void => this.batch.request(GAP_MS);

  /** Keeps the tiles up to date until the returned function is called. */
  watch(): () => void {
    if (this.watchers++ === 0) this.idleCheck = setInterval(this.changed, IDLE_CHECK_MS).unref();
    return () => {
      if (--this.watchers === 0) clearInterval(this.idleCheck);
      this.changed();
    };
  }

  update(): Promise<void> {
    const result = this.updating.then(() => this.sendChanges());
    this.updating = result.catch(() => undefined);
    return result;
  }

  presentToStudents(): Buffer[] {
    return this.leaderboards.top ? [this.leaderboards.top] : [];
  }

  presentToInstructors(): Buffer[] {
    const roster = frameOf({
      type: 'roster',
      order: [...this.tiles.keys()],
      students: [...this.tiles.values()],
    });
    const boards = [...this.followed.values()].map(({ game }) => game.boardFrame());
    return [roster, ...boards, ...(this.leaderboards.all ? [this.leaderboards.all] : [])];
  }

  private async sendChanges(): Promise<void> {
    const { roster, scores } = this.room;
    const students = presentStudents(roster);
    const hasStudents = this.room.students.size > 0;
    const needsGames = this.watchers > 0 || (hasStudents && openRound(roster) !== undefined);
    await this.follow(
      new Set(needsGames ? students.flatMap((student) => currentGame(student) ?? []) : []),
    );
    if (this.watchers > 0) await this.sendTiles(students);
    if (this.watchers === 0 && !hasStudents) return;

    const round = roster.rounds.at(-1);
    const ranking = round ? await scores.ranking(students, round) : [];
    if (round) this.sendLeaderboards(round.number, ranking);
    this.sendStandings(ranking);
  }

  private async follow(ids: ReadonlySet<string>): Promise<void> {
    for (const [id, { game, stop, sent }] of this.followed) {
      // A replaced game is about to end, and instructors are owed that last board.
      const isEnding = this.watchers > 0 && game.isPlaying && !game.journal.isRemoved;
      if (ids.has(id) || isEnding) continue;
      if (game.boardFrame() !== sent) this.room.instructors.publish(game.boardFrame());
      stop();
      this.followed.delete(id);
    }
    const start = (game: LiveGame | undefined): void => {
      if (!game) return;
      const release = this.games.follow(game);
      game.observers.add(this.changed);
      const stop = (): void => {
        game.observers.delete(this.changed);
        release();
      };
      this.followed.set(game.id, { game, stop });
    };
    await Promise.all(
      [...ids].filter((id) => !this.followed.has(id)).map((id) => this.games.use(id, start)),
    );
  }

  private async sendTiles(students: readonly Student[]): Promise<void> {
    const { roster, scores, instructors } = this.room;
    const tiles = new Map<string, StudentTile>();
    for (const student of students) {
      const game = this.followed.get(currentGame(student) ?? '')?.game;
      if (game) tiles.set(student.id, await tileOf(roster, student, game, scores));
    }
    const changed = [...tiles.values()].filter(
      (tile) => JSON.stringify(tile) !== JSON.stringify(this.tiles.get(tile.student)),
    );
    const order =
      [...tiles.keys()].join() === [...this.tiles.keys()].join() ? undefined : [...tiles.keys()];
    this.tiles = tiles;
    if (changed.length > 0 || order)
      instructors.publish(frameOf({ type: 'roster', order, students: changed }));
    for (const followed of this.followed.values()) {
      const board = followed.game.boardFrame();
      if (board !== followed.sent) instructors.publish((followed.sent = board));
    }
  }

  private sendLeaderboards(round: number, ranking: readonly Ranked[]): void {
    const rows = ranking.map(({ rank, student: { name }, score: { status, turns, progress } }) => ({
      rank,
      name,
      status,
      turns,
      progress,
    }));
    const all = frameOf({ type: 'leaderboard', round, rows });
    const top = frameOf({ type: 'leaderboard', round, rows: rows.slice(0, ROWS_FOR_STUDENTS) });
    if (!this.leaderboards.all?.equals(all)) this.room.instructors.publish(all);
    if (!this.leaderboards.top?.equals(top)) this.room.students.publish(top);
    this.leaderboards = { all, top };
  }

  private sendStandings(ranking: readonly Ranked[]): void {
    const ranks = new Map(ranking.map(({ student, rank }) => [student.id, rank]));
    for (const { pupil } of this.room.attendees) {
      if (!pupil || pupil.outlet.isBehind) continue;
      const name = this.room.roster.students.get(pupil.student)?.name ?? '';
      const standing: Message<'standing'> = {
        type: 'standing',
        name,
        rank: ranks.get(pupil.student) ?? null,
        of: ranks.size,
      };
      const text = JSON.stringify(standing);
      if (text !== pupil.told) pupil.outlet.send(standing);
      pupil.told = text;
    }
  }
}
