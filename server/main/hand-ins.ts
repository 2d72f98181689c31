import type { Logger } from 'pino';
import type { Guard } from '../basics/guard.js';
import type { Metrics } from '../basics/metrics.js';
import type { Classes } from '../classes/classes.js';
import { Desk } from '../classes/desk/desk.js';
import { HandIns } from '../classes/hand-ins/hand-ins.js';
import { HandInQueue } from '../classes/hand-ins/queue.js';
import type { CastParts } from '../classes/hand-ins/terminal-cast.js';
import { Terminals } from '../classes/hand-ins/terminals.js';
import type { Runners } from '../runners/runners.js';
import type { Store } from '../store/store.js';

interface Parts extends CastParts {
  readonly store: Store;
  readonly classes: Classes;
  readonly guard: Guard;
  readonly metrics: Metrics;
  readonly log: Logger;
}

/** Without `runners`, the server takes no hand-ins and plays none. */
export function buildHandIns(parts: Parts, runners: Runners | undefined) {
  const around = (queue: HandInQueue | undefined) => ({
    handIns: new HandIns({ ...parts, queue }),
    desk: new Desk({ ...parts, queue }),
  });
  if (!runners) return { ...around(undefined), queue: undefined, terminals: undefined };
  const queue = new HandInQueue({ ...parts, runners });
  const terminals = new Terminals({ ...parts, runners });
  const { metrics } = parts;
  metrics.gauge('hand_ins_waiting', 'Hand-ins that wait for a runner.', () => queue.waiting);
  metrics.gauge('hand_ins_running', 'Hand-ins that are being refereed.', () => queue.running);
  metrics.gauge('runners', 'Runners that take hand-ins.', () => queue.runners.length);
  metrics.gauge('terminals', 'Hand-ins that are being played on this node.', () => terminals.size);
  return { ...around(queue), queue, terminals };
}
