import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { Games } from '../games/games.js';
import type { GameParts, Visitor } from '../games/live-game.js';
import { Channel } from '../transport/socket/channel.js';
import { frameOf } from '../transport/socket/socket-writer.js';
import type { Outlet } from '../transport/socket/socket-writer.js';
import type { Journal, JournalListener } from '../store/journal.js';
import { currentGame, NO_CLASS } from './class-state.js';
import type { ClassEntry, Roster } from './class-state.js';
import { Scores } from './scores.js';
import { Wall } from './wall.js';

/** A connection that the class's changes concern: a student, a spectator or an instructor. */
export interface Attendee extends Visitor {
  /** Checks that it may stay. */
  review(roster: Roster): void;
  /** Set for a student. */
  readonly pupil?: Pupil | undefined;
}

export interface Pupil {
  readonly student: string;
  readonly outlet: Outlet;
  /** The last `standing` sent, as text. */
  told?: string;
}

/** A class in memory: it tells its students and its instructors what changes. */
export class Classroom implements JournalListener<Roster, ClassEntry> {
  readonly attendees = new Set<Attendee>();
  readonly students: Channel;
  readonly instructors: Channel;
  readonly scores: Scores;
  readonly wall: Wall;
  /** When the store's index last heard of this class. */
  markedAt = 0;
  private news: Buffer[];

  constructor(
    readonly id: string,
    readonly journal: Journal<Roster, ClassEntry>,
    { games, pump, explain }: ClassroomParts,
  ) {
    this.scores = new Scores(games);
    this.wall = new Wall(this, games, explain);
    this.students = new Channel(pump, () => [...this.news, ...this.wall.presentToStudents()]);
    this.instructors = new Channel(pump, () => [...this.news, ...this.wall.presentToInstructors()]);
    this.news = this.composeNews();
    journal.listener = this;
  }

  get roster(): Roster {
    return this.journal.state;
  }

  /** Returns the function that leaves again. */
  attend(attendee: Attendee): () => void {
    this.attendees.add(attendee);
    this.wall.changed();
    return () => {
      this.attendees.delete(attendee);
      this.wall.changed();
    };
  }

  applied(entry: ClassEntry): void {
    // A room that fills up brings hundreds of these, and only the spotlight can change with one.
    const isRoutine =
      (entry.type === 'student' || entry.type === 'attempt') &&
      this.roster.spotlight !== entry.student;
    if (isRoutine) this.wall.changed();
    else this.replaced();
  }

  replaced(): void {
    if (this.roster.isDeleted) return this.removed();
    const before = this.news;
    this.news = this.composeNews();
    for (const frame of this.news.filter((fresh, index) => !before[index]?.equals(fresh))) {
      this.students.publish(frame);
      this.instructors.publish(frame);
    }
    for (const attendee of this.attendees) attendee.review(this.roster);
    this.wall.changed();
  }

  removed(): void {
    for (const attendee of this.attendees)
      attendee.dismiss({ ...NO_CLASS, message: 'This class has been deleted.' });
  }

  private composeNews(): Buffer[] {
    const { name, settings, rounds, announcement, spotlight, students } = this.roster;
    const latest = rounds.at(-1);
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
      frameOf({ type: 'class', class: this.id, name, ...settings, round, announcement }),
      frameOf({ type: 'spotlight', game: currentGame(lit) ?? null, name: lit?.name ?? null }),
    ];
  }
}

export interface ClassroomParts extends GameParts {
  readonly games: Games;
}
