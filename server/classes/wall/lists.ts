import { isDeepStrictEqual } from 'node:util';
import type { Attendee } from '@mazecast/shared/protocol/class-messages';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { HostClass } from '../host-class.js';
import { raisedHands } from '../lecture/hands.js';

/** The two lists beside the instructor's tiles: students without a board, and raised hands. */
export class Lists {
  private attendees: Message<'attendees'> = { type: 'attendees', students: [] };
  private hands: Message<'hands'> = { type: 'hands', queue: [] };

  constructor(private readonly liveClass: HostClass) {}

  /** An empty list goes too, since an instructor who has fallen behind may hold an old one. */
  snapshot(): ServerMessage[] {
    return [this.attendees, this.hands];
  }

  send(students: Attendee[]): void {
    const queue = raisedHands(this.liveClass.state).map(({ id, name, hand }) => ({
      student: id,
      name,
      note: hand?.note,
    }));
    this.attendees = this.renewed(this.attendees, { type: 'attendees', students });
    this.hands = this.renewed(this.hands, { type: 'hands', queue });
  }

  private renewed<List extends ServerMessage>(old: List, fresh: List): List {
    if (isDeepStrictEqual(old, fresh)) return old;
    this.liveClass.instructors.publish(fresh);
    return fresh;
  }
}
