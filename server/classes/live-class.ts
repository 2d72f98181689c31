import { isDeepStrictEqual } from 'node:util';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Explain } from '../basics/failures.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import { Topic, type Connection } from '../games/publishing.js';
import type { Journal, JournalListener } from '../store/journal.js';
import { studentIdOf, type ClassRole, type HostClass } from './host-class.js';
import { Grid } from './lab/grid.js';
import { applyClassSettings } from './lecture/apply-class-settings.js';
import { KEY_REPLACED, refuseWatching, REMOVED } from './permissions.js';
import { Outcomes } from './results/outcomes.js';
import { Scores } from './results/scores.js';
import { lastRoundOfLesson, shownGameId, NO_CLASS } from './state/class-state.js';
import type { ClassEntry, ClassState } from './state/class-state.js';
import { Wall } from './wall/wall.js';

/** A class in memory. It tells its students and its instructors what changes. */
export class LiveClass implements HostClass, JournalListener<ClassState, ClassEntry> {
  /** Those on this node, spectators of the class's games included. */
  readonly connections = new Map<Connection, ClassRole>();
  readonly students = new Topic(() => [...this.news, ...this.wall.snapshotForStudents()]);
  readonly instructors = new Topic(() => [
    ...this.news,
    ...this.grid.snapshot(),
    ...this.wall.snapshotForInstructors(),
  ]);
  readonly grid: Grid = new Grid(this);
  readonly outcomes: Outcomes;
  readonly scores: Scores;
  readonly wall: Wall;
  /** When this class's last use was written to the store. */
  useRecordedAt = 0;
  private news: ServerMessage[];

  constructor(
    readonly id: string,
    readonly journal: Journal<ClassState, ClassEntry>,
    private readonly games: Games,
    private readonly explain: Explain,
  ) {
    this.outcomes = new Outcomes(journal, explain);
    this.scores = new Scores(games, this.outcomes.keep);
    this.wall = new Wall(this, games, explain);
    this.news = this.composeNews();
    journal.listener = this;
  }

  get state(): ClassState {
    return this.journal.state;
  }

  enter(connection: Connection, role: ClassRole): void {
    this.connections.set(connection, role);
    this.wall.changed();
  }

  leave(connection: Connection): void {
    this.connections.delete(connection);
    this.wall.changed();
  }

  applied(entry: ClassEntry): void {
    if ('student' in entry && entry.student !== null) this.grid.changed(entry.student);
    if (entry.type === 'lesson' || (entry.type === 'release' && entry.student === null))
      this.instructors.publish(this.grid.whole());
    if (entry.type === 'key') this.dismissInstructors();
    // The wall may not be following a game that has ended on another node.
    if (entry.type === 'outcomes' || entry.type === 'checklist') return this.wall.changed();
    // Hundreds of students may join at once, and that changes the news only for the one in the spotlight.
    const isRoutine =
      (entry.type === 'student' ||
        entry.type === 'attempt' ||
        entry.type === 'cast' ||
        entry.type === 'activity') &&
      this.state.spotlight !== entry.student;
    if (isRoutine) this.wall.changed();
    else this.announce();
  }

  reloaded(): void {
    this.instructors.publish(this.grid.whole());
    this.announce();
  }

  removed(): void {
    for (const connection of this.connections.keys())
      connection.dismiss({ ...NO_CLASS, message: 'This class has been deleted.' });
  }

  private dismissInstructors(): void {
    for (const [connection, { kind }] of this.connections)
      if (kind === 'instructor') connection.dismiss(KEY_REPLACED);
  }

  private announce(): void {
    if (this.state.isDeleted) return this.removed();
    const before = this.news;
    this.news = this.composeNews();
    for (const news of this.news.filter(
      (fresh, index) => !isDeepStrictEqual(fresh, before[index]),
    )) {
      this.students.publish(news);
      this.instructors.publish(news);
    }
    for (const [connection, role] of this.connections) {
      if (role.kind === 'student') this.recheckStudent(role.live);
      if (role.kind === 'spectator') this.recheckSpectator(connection, role.live, role.credential);
    }
    this.wall.changed();
  }

  /** Applies the settings here too, in case the node that took the control died before it got to this game. */
  private recheckStudent(live: LiveGame): void {
    const isRemoved = this.state.students.get(studentIdOf(live))?.isRemoved;
    applyClassSettings(this.games, this.state, live)
      .catch(this.explain)
      .finally(() => isRemoved && live.player?.connection.dismiss(REMOVED));
  }

  private recheckSpectator(
    connection: Connection,
    live: LiveGame,
    credential: string | undefined,
  ): void {
    const { state } = this;
    if (state.settings.watching) return;
    const refusal = refuseWatching(state, live, credential);
    if (refusal) connection.dismiss(refusal);
  }

  private composeNews(): ServerMessage[] {
    const { name, settings, lessons, announcement, spotlight, students } = this.state;
    const latest = lastRoundOfLesson(this.state);
    // Field by field, because the round also holds its seed.
    const round: Message<'class'>['round'] = latest
      ? {
          number: latest.number,
          level: latest.level.name,
          options: latest.options,
          sharedSeed: latest.seed !== undefined,
          open: latest.isOpen,
        }
      : null;
    const lit = students.get(spotlight ?? '');
    return [
      {
        type: 'class',
        class: this.id,
        name,
        ...settings,
        round,
        announcement,
        lesson: lessons.length,
      },
      { type: 'spotlight', game: shownGameId(lit) ?? null, name: lit?.name ?? null },
    ];
  }
}
