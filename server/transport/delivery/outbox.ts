import { subjectOf } from '@mazecast/shared/protocol/changes';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { time } from '../../basics/time.js';
import { frameOf } from './frames.js';

interface Held {
  message: ServerMessage;
  /** News may give way to newer news. An answer, or a snapshot, never does. */
  readonly isNews: boolean;
  readonly since: number;
  /** Zero until it is known to stay. */
  bytes: number;
}

/** The messages that wait for room on one client's link, in their order. */
export class Outbox {
  /** Of the messages that thinning cannot take away. */
  bytes = 0;
  /** Whether news has come since the last thinning. */
  hasFreshNews = false;
  private held: Held[] = [];

  get isEmpty(): boolean {
    return this.held.length === 0;
  }

  get waitedMs(): number {
    return time.now() - (this.held[0]?.since ?? Infinity);
  }

  add(message: ServerMessage, isNews: boolean): void {
    const bytes = isNews ? 0 : frameOf(message).length;
    this.held.push({ message, isNews, since: time.now(), bytes });
    this.bytes += bytes;
    this.hasFreshNews ||= isNews;
  }

  take(): ServerMessage | undefined {
    const first = this.held.shift();
    this.bytes -= first?.bytes ?? 0;
    return first?.message;
  }

  /**
   * Leaves only the newest news of each subject. It takes the place of the oldest, or on a busy wall
   * the last tiles would never get their turn. True if anything was dropped.
   */
  thin(): boolean {
    const { length } = this.held;
    const oldest = new Map<string, Held>();
    this.held = this.held.filter((each) => {
      if (each.message.type === 'joined') oldest.clear();
      const subject = subjectOf(each.message);
      if (subject === undefined) return true;
      const earlier = each.isNews ? oldest.get(subject) : undefined;
      if (earlier) earlier.message = merged(earlier.message, each.message);
      else if (each.isNews) oldest.set(subject, each);
      else oldest.delete(subject);
      return !earlier;
    });
    this.bytes = 0;
    for (const each of this.held) this.bytes += each.bytes = frameOf(each.message).length;
    this.hasFreshNews = false;
    return this.held.length < length;
  }
}

/** A roster holds only the tiles that have changed. Sorted, it differs little from the one before. */
function merged(older: ServerMessage, newer: ServerMessage): ServerMessage {
  if (older.type !== 'roster' || newer.type !== 'roster') return newer;
  const tiles = new Map([...older.students, ...newer.students].map((tile) => [tile.student, tile]));
  const students = [...tiles.values()].sort((a, b) => (a.student < b.student ? -1 : 1));
  return { type: 'roster', order: newer.order ?? older.order, students };
}
