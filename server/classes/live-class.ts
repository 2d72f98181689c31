import { isDeepStrictEqual } from 'node:util';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Explain, Refused } from '../basics/failures.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import { Topic, type Connection } from '../games/publishing.js';
import type { Journal, JournalListener } from '../store/journal.js';
import type { OtherNodes } from '../store/store.js';
import { editionsField } from './course.js';
import { ownerOf, type ClassRole, type HostClass } from './host-class.js';
import { Grid } from './lab/grid.js';
import { applyClassSettings } from './lecture/apply-class-settings.js';
import { findByToken, identify, isStaff, refuseWatching, viewerOf } from './permissions.js';
import { KEY_REPLACED, KEY_REVOKED, NOT_ENROLLED, REMOVED } from './permissions.js';
import { Outcomes } from './results/outcomes.js';
import { Scores } from './results/scores.js';
import { isPresent, lastRoundOfLesson, litGameId, NO_CLASS } from './state/class-state.js';
import type { ClassEntry, ClassState } from './state/class-state.js';
import { isPaperEntry } from './state/paper-state.js';
import { Wall } from './wall/wall.js';
import { Watchers } from './wall/watchers.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly games: Games;
  readonly otherNodes: OtherNodes | undefined;
  readonly explain: Explain;
  readonly takesHandIns: boolean;
}

/** Hundreds of these may come at once. They change the class's news only if they are about the student in the spotlight. */
const ROUTINE: readonly ClassEntry['type'][] = ['student', 'attempt', 'cast', 'activity'];
/** These change the wall alone. */
const FOR_THE_WALL: readonly ClassEntry['type'][] = [
  'outcomes',
  'checklist',
  'hand-in',
  'verdict',
  'hand-in-fault',
  'run-again',
  'present',
  'hand',
  'reply',
];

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
  readonly audience: Watchers;
  /** When this class's last use was written to the store. */
  useRecordedAt = 0;
  private news: ServerMessage[];

  constructor(
    readonly id: string,
    readonly journal: Journal<ClassState, ClassEntry>,
    private readonly parts: Parts,
  ) {
    const { games, otherNodes, explain } = parts;
    this.outcomes = new Outcomes(journal, explain);
    this.scores = new Scores(games, this.outcomes.keep);
    this.wall = new Wall(this, games, explain);
    this.audience = new Watchers(this, otherNodes, this.wall.changed, explain);
    this.news = this.composeNews();
    journal.listener = this;
  }

  get state(): ClassState {
    return this.journal.state;
  }

  enter(connection: Connection, role: ClassRole): void {
    this.connections.set(connection, role);
    if (role.kind === 'watcher') this.audience.changed();
    if (role.kind === 'watcher' || (role.kind === 'spectator' && role.live.state.lecture))
      this.notePresent(role.credential);
    if (role.kind === 'spectator') this.recheckSpectator(connection, role.live, role.credential);
    this.wall.changed();
  }

  leave(connection: Connection): void {
    if (this.connections.get(connection)?.kind === 'watcher') this.audience.changed();
    this.connections.delete(connection);
    this.wall.changed();
  }

  applied(entry: ClassEntry): void {
    if (isPaperEntry(entry)) return;
    if ('student' in entry && entry.student !== null) this.grid.changed(entry.student);
    const releasesAll = entry.type === 'release' && entry.student === null;
    const agesVerdicts = entry.type === 'course' && this.state.lastVerdictAt > 0;
    if (['lesson', 'merge', 'run-again'].includes(entry.type) || releasesAll || agesVerdicts)
      this.instructors.publish(this.grid.whole());
    if (entry.type === 'key') this.dismissFormerStaff(KEY_REPLACED);
    if (entry.type === 'revoke') this.dismissFormerStaff(KEY_REVOKED);
    // The wall may not be following a game that has ended on another node.
    if (FOR_THE_WALL.includes(entry.type)) return this.wall.changed();
    const isRoutine =
      ROUTINE.includes(entry.type) && 'student' in entry && this.state.spotlight !== entry.student;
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

  private dismissFormerStaff(why: Refused): void {
    for (const [connection, role] of this.connections) {
      const wasStaff =
        role.kind === 'instructor' ||
        (role.kind === 'spectator' && role.live.audience.viewerOf(connection) === INSTRUCTOR);
      if (wasStaff && !isStaff(identify(this.state, role.credential))) connection.dismiss(why);
    }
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
    const lives = new Set<LiveGame>();
    for (const [connection, role] of this.connections) {
      if ('live' in role) lives.add(role.live);
      if (role.kind === 'watcher') this.recheckWatcher(connection, role.credential);
      if (role.kind === 'spectator') this.recheckSpectator(connection, role.live, role.credential);
    }
    for (const live of lives) this.recheckGame(live);
    this.wall.changed();
  }

  /** Applies the settings here too, in case the node that took the control died before it got to this game. */
  private recheckGame(live: LiveGame): void {
    const isRemoved = ownerOf(this.state, live)?.isRemoved;
    applyClassSettings(this.parts.games, this.state, live)
      .catch(this.parts.explain)
      .finally(() => isRemoved && live.player?.connection.dismiss(REMOVED));
  }

  private recheckWatcher(connection: Connection, token: string): void {
    const student = findByToken(this.state, token);
    if (student?.isRemoved !== false) connection.dismiss(student ? REMOVED : NOT_ENROLLED);
  }

  private recheckSpectator(
    connection: Connection,
    live: LiveGame,
    credential: string | undefined,
  ): void {
    const { state } = this;
    live.audience.setViewer(connection, viewerOf(identify(state, credential)));
    const refusal = refuseWatching(state, live, credential);
    if (refusal) connection.dismiss(refusal);
  }

  private notePresent(credential: string | undefined): void {
    const absentee = (state: ClassState): string | undefined => {
      const student = identify(state, credential);
      return typeof student === 'object' && !isPresent(state, student) ? student.id : undefined;
    };
    if (absentee(this.state) === undefined) return;
    this.journal
      .commit((draft) => {
        const student = absentee(draft.state);
        if (student !== undefined) draft.add({ type: 'present', student });
      })
      .catch(this.parts.explain);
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
        ...editionsField(this.parts.gameSet, this.state),
        ...(this.parts.takesHandIns && { handIns: this.state.isApproved }),
      },
      { type: 'spotlight', game: litGameId(this.state) ?? null, name: lit?.name ?? null },
    ];
  }
}
