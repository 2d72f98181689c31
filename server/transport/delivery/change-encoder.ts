import { oncePer } from '@mazecast/shared/basics/once';
import { fieldsOf, findEdits, isLastEdition, subjectOf } from '@mazecast/shared/protocol/changes';
import type { Changes } from '@mazecast/shared/protocol/changes';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { frameAround, frameOf, isCrowded } from './frames.js';

/** A larger board would put a poor link behind again, just as it has caught up. */
const SMALL_BOARD_BYTES = 2048;

/** A message, as something to compare with. */
interface Edition {
  readonly number: number;
  readonly turn: number | undefined;
  readonly fields: readonly string[];
  /** By the earlier edition's number. A reference to it would keep a whole game's editions alive. */
  readonly frames: Map<number, Buffer>;
}

let editions = 0;

const editionOf = oncePer((message: ServerMessage): Edition => ({
  number: ++editions,
  turn: message.type === 'board' ? message.turn : undefined,
  fields: fieldsOf(message),
  frames: new Map(),
}));

/**
 * Remembers what one client has been sent, and encodes each message as changes to that. All who have had
 * the same message before get the same bytes.
 */
export class ChangeEncoder {
  private readonly sent = new Map<string, Edition>();

  frameOf(message: ServerMessage): Buffer {
    if (message.type === 'joined') this.sent.clear();
    const [subject, whole] = [subjectOf(message), frameOf(message)];
    if (subject === undefined) return whole;
    const before = this.sent.get(subject);
    // Where thousands of monsters move, comparing costs much and saves little.
    const now = isCrowded(message) ? undefined : editionOf(message);
    if (now && !isLastEdition(message)) this.sent.set(subject, now);
    else this.sent.delete(subject);
    if (!before || !now || (this.hasGap(before, now) && whole.length <= SMALL_BOARD_BYTES))
      return whole;

    let frame = now.frames.get(before.number);
    if (!frame) {
      const changes: Changes = [subject, ...findEdits(before.fields, now.fields)];
      const changed = frameAround(JSON.stringify(changes));
      now.frames.set(before.number, (frame = changed.length < whole.length ? changed : whole));
    }
    return frame;
  }

  /** A wall passes over turns all the time, so that is no gap. */
  private hasGap(before: Edition, now: Edition): boolean {
    return (now.turn ?? 0) > (before.turn ?? 0) + 1 && !this.sent.has('roster');
  }
}
