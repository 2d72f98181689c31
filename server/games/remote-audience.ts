import type { OtherNodes } from '../store/store.js';

export type Tally = Readonly<Record<string, number>>;

/** The part of a game's audience that is connected to one node. */
export interface NodeAudience {
  readonly spectators: number;
  readonly hasPlayer: boolean;
  /** In the spotlight: the ids of the students among them. */
  readonly students?: readonly string[] | undefined;
  /** The turn that the votes are for. */
  readonly turn: number;
  readonly votes: Tally;
}

export function sumOf(tallies: readonly Tally[]): Tally {
  const sum: Record<string, number> = {};
  for (const [choice, count] of tallies.flatMap((tally) => Object.entries(tally)))
    sum[choice] = (sum[choice] ?? 0) + count;
  return sum;
}

/** What the other nodes have of one game's audience. */
export class RemoteAudience {
  private byNode = new Map<string, NodeAudience>();
  private reactions: Tally = {};
  private sent = '';

  constructor(
    private readonly otherNodes: OtherNodes,
    private readonly log: string,
  ) {}

  get all(): NodeAudience[] {
    return [...this.byNode.values()];
  }

  takeReactions(): Tally {
    const { reactions } = this;
    this.reactions = {};
    return reactions;
  }

  receive(node: string, news: string): void {
    const { reactions, ...audience } = JSON.parse(news) as NodeAudience & { reactions: Tally };
    this.byNode.set(node, audience);
    this.reactions = sumOf([this.reactions, reactions]);
  }

  /** Tells the other nodes at once, if there is anything new to tell. */
  async announce(own: NodeAudience, reactions: Tally): Promise<void> {
    const gist = JSON.stringify({ ...own, turn: Object.keys(own.votes).length > 0 && own.turn });
    if (gist === this.sent && Object.keys(reactions).length === 0) return;
    this.sent = gist;
    await this.otherNodes.exchangeReports(
      this.log,
      reportOf(own),
      JSON.stringify({ ...own, reactions }),
    );
  }

  /** Renews this node's report, and reads the others afresh. That of a dead node has expired, and drops out. */
  async refresh(own: NodeAudience): Promise<void> {
    const reports = await this.otherNodes.exchangeReports(this.log, reportOf(own));
    this.byNode = new Map(
      [...reports].map(([node, report]) => [node, JSON.parse(report) as NodeAudience]),
    );
  }
}

function reportOf(audience: NodeAudience): string | undefined {
  return audience.spectators > 0 || audience.hasPlayer ? JSON.stringify(audience) : undefined;
}
