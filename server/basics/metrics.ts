import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import type { Refused } from './failures.js';

/** Each server has its own registry, since tests run many in one process. */
export class Metrics {
  readonly registry = new Registry();
  readonly moves = this.counter('moves_total', 'Moves stored.');
  readonly gamesStarted = this.counter('games_started_total', 'Games started.', ['ruleset']);
  readonly checks = this.counter('checks_total', 'Tries at a hand-in: a verdict, or our fault.', [
    'outcome',
  ]);
  private readonly refusals = this.counter('refusals_total', 'Requests refused, by error code.', [
    'code',
  ]);

  readonly countRefusal = ({ code }: Refused): void => this.refusals.inc({ code });

  /** Not for servers that get closed: these collectors cannot be stopped. */
  includeProcess(): void {
    collectDefaultMetrics({ register: this.registry });
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `mazecast_${name}`,
      help,
      registers: [],
      collect: () => gauge.set(read()),
    });
    this.registry.registerMetric(gauge);
  }

  /** For a count kept elsewhere, on a path too hot for a call into prom-client. */
  total(name: string, help: string, read: () => number): void {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter: Counter = new Counter({
      name: `mazecast_${name}`,
      help,
      registers: [],
      collect,
    });
    this.registry.registerMetric(counter);
  }

  private counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name: `mazecast_${name}`, help, labelNames, registers: [this.registry] });
  }
}
