import type { Attendee, Classroom, Pupil } from '../../classes/live-class.js';
import { enforce } from '../../classes/apply-class-settings.js';
import { identify, refuseWatching, REMOVED } from '../../classes/permissions.js';
import type { Roster } from '../../classes/class-state.js';
import type { Refused } from '../../basics/failures.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Channel, Subscription } from './channel.js';
import type { Connection } from './connection.js';
import type { Place } from './places.js';

/** A connection's tie to a class. It is a whole place for an instructor, and part of one for others. */
export abstract class Attendance implements Place, Attendee {
  private readonly subscription: Subscription | undefined;
  private readonly endings: (() => void)[];

  constructor(
    protected readonly connection: Connection,
    room: Classroom,
    private readonly channel: Channel | undefined,
  ) {
    this.subscription = channel?.subscribe(connection.outlet);
    this.endings = [room.attend(this), connection.services.classes.follow(room)];
  }

  abstract review(roster: Roster): void;

  dismiss(why: Refused): void {
    this.connection.dismiss(why);
  }

  flush(): void {
    if (this.subscription) this.channel?.serve(this.subscription);
  }

  leave(): void {
    if (this.subscription) this.channel?.unsubscribe(this.subscription);
    for (const end of this.endings) end();
  }

  protected onLeaving(end: () => void): void {
    this.endings.push(end);
  }
}

export class InstructorPlace extends Attendance {
  constructor(connection: Connection, room: Classroom) {
    super(connection, room, room.instructors);
    this.onLeaving(room.wall.watch());
  }

  review(): void {
    // Only the class's deletion ends an instructor's stay.
  }
}

export class StudentAttendance extends Attendance {
  readonly pupil: Pupil;

  constructor(
    connection: Connection,
    room: Classroom,
    private readonly game: LiveGame,
  ) {
    super(connection, room, room.students);
    this.pupil = { student: game.table.created.class?.student ?? '', outlet: connection.outlet };
  }

  /** Also enforces, in case the node that took the control has died before it got to this game. */
  review(roster: Roster): void {
    const { games, explain } = this.connection.services;
    const isRemoved = roster.students.get(this.pupil.student)?.isRemoved;
    enforce(games, roster, this.game)
      .catch(explain)
      .finally(() => isRemoved && this.game.player?.dismiss(REMOVED));
  }
}

/** Hears nothing of the class, since a stranger with a game's link must not learn the code. */
export class SpectatorAttendance extends Attendance {
  constructor(
    connection: Connection,
    room: Classroom,
    private readonly game: LiveGame,
    private readonly key: string | undefined,
  ) {
    super(connection, room, undefined);
  }

  review(roster: Roster): void {
    const refusal = roster.settings.watching
      ? undefined
      : refuseWatching(roster, this.game, identify(roster, this.key));
    if (refusal) this.dismiss(refusal);
  }
}
