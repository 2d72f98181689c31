import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { Session } from './session.js';

/** A student's place in a class, with no game. It gets `class`, `spotlight`, `leaderboard` and `standing`. */
export class AttendedClass extends Session {
  protected absorb(): boolean {
    return true;
  }

  protected completesJoin(message: ServerMessage): boolean {
    return message.type === 'spotlight';
  }
}
