import type { Message } from '@mazecast/shared/protocol/server-messages';
import { time } from '../../basics/time.js';

let clock: Message<'clock'> = { type: 'clock', ms: -Infinity };

/** One message serves all who are told within a moment, so it is encoded once. */
export function clockNow(): Message<'clock'> {
  const ms = Math.round(time.now());
  return ms - clock.ms < 20 ? clock : (clock = { type: 'clock', ms });
}
