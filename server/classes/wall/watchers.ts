import { Batch } from '../../basics/batch.js';
import type { Explain } from '../../basics/failures.js';
import type { OtherNodes } from '../../store/store.js';
import type { HostClass } from '../host-class.js';

const GAP_MS = 250;

/** The students who are connected just to watch, on any node. That is in no log, so nodes tell each other. */
export class Watchers {
  private readonly batch = new Batch(() => void this.announce().catch(this.explain));
  private elsewhere = new Map<string, string>();

  constructor(
    private readonly liveClass: Pick<HostClass, 'connections' | 'journal'>,
    private readonly otherNodes: OtherNodes | undefined,
    private readonly onChange: () => void,
    private readonly explain: Explain,
  ) {}

  get ids(): Set<string> {
    const others = [...this.elsewhere.values()].flatMap((report) => JSON.parse(report) as string[]);
    return new Set([...this.here(), ...others]);
  }

  changed(): void {
    if (this.otherNodes) this.batch.request(GAP_MS);
  }

  receive(node: string, news: string): void {
    this.elsewhere.set(node, news);
    this.onChange();
  }

  /** Renews this node's report, and reads the others afresh. That of a dead node has expired. */
  async refresh(): Promise<void> {
    this.elsewhere = (await this.exchange()) ?? this.elsewhere;
  }

  private here(): string[] {
    const roles = [...this.liveClass.connections.values()];
    return roles.flatMap((role) => (role.kind === 'watcher' ? role.student : []));
  }

  private async announce(): Promise<void> {
    await this.exchange(JSON.stringify(this.here()));
  }

  private exchange(news?: string): Promise<Map<string, string>> | undefined {
    const ids = this.here();
    const report = ids.length > 0 ? JSON.stringify(ids) : undefined;
    return this.otherNodes?.exchangeReports(this.liveClass.journal.log, report, news);
  }
}
