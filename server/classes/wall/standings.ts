import { isDeepStrictEqual } from 'node:util';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { inSlices } from '../../basics/slices.js';
import { ownerOf, type ClassRole, type HostClass } from '../host-class.js';
import { raisedHands } from '../lecture/hands.js';
import { findStudent, newestGameIds } from '../state/class-state.js';

/** Tells each student what concerns them alone. */
export class Standings {
  /** The last that each connection was sent, for as long as it has that role. */
  private readonly sent = new WeakMap<ClassRole, Message<'standing'>>();

  constructor(private readonly liveClass: HostClass) {}

  /** `ranks` are by student. */
  async send(ranks: ReadonlyMap<string, number>): Promise<void> {
    const { connections, state } = this.liveClass;
    const places = new Map(raisedHands(state).map(({ id }, index) => [id, index + 1]));
    await inSlices(connections, ([connection, role]) => {
      if ((role.kind !== 'student' && role.kind !== 'watcher') || connection.isBehind) return;
      const student =
        role.kind === 'student' ? ownerOf(state, role.live) : findStudent(state, role.student);
      if (!student) return;
      const { id, name, tokenHash, reply } = student;
      // A tab on an older game may be on a device that has lost the name.
      const isOwn = role.kind === 'watcher' || newestGameIds(student).includes(role.live.id);
      const standing: Message<'standing'> = {
        type: 'standing',
        name,
        rank: ranks.get(id) ?? null,
        of: ranks.size,
        ...(tokenHash === null && { released: true }),
        ...(isOwn && { hand: places.get(id), reply }),
      };
      if (isDeepStrictEqual(standing, this.sent.get(role))) return;
      this.sent.set(role, standing);
      connection.send(standing);
    });
  }
}
