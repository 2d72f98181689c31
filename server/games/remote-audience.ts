import type { Peers } from '../store/store.js';

export type Tally = Readonly<Record<string, number>>;

/** One node's part of a game's audience. */
export interface Share {
  readonly spectators: number;
  readonly hasPlayer: boolean;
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
export class OtherShares {
  private byNode = new Map<string, Share>();
  private reactions: Tally = {};
  private sent = '';

  constructor(
    private readonly peers: Peers,
    private readonly log: string,
  ) {}

  get all(): Share[] {
    return [...this.byNode.values()];
  }

  takeReactions(): Tally {
    const { reactions } = this;
    this.reactions = {};
    return reactions;
  }

  receive(node: string, news: string): void {
    const { reactions, ...share } = JSON.parse(news) as Share & { reactions: Tally };
    this.byNode.set(node, share);
    this.reactions = sumOf([this.reactions, reactions]);
  }

  /** Tells the other nodes at once, if there is anything new to tell. */
  async announce(own: Share, reactions: Tally): Promise<void> {
    const gist = JSON.stringify({ ...own, turn: Object.keys(own.votes).length > 0 && own.turn });
    if (gist === this.sent && Object.keys(reactions).length === 0) return;
    this.sent = gist;
    await this.peers.exchange(this.log, stored(own), JSON.stringify({ ...own, reactions }));
  }

  /** Renews this node's share, and reads the others' afresh, which drops a dead node's. */
  async refresh(own: Share): Promise<void> {
    const shares = await this.peers.exchange(this.log, stored(own));
    this.byNode = new Map([...shares].map(([node, share]) => [node, JSON.parse(share) as Share]));
  }
}

function stored(share: Share): string | undefined {
  return share.spectators > 0 || share.hasPlayer ? JSON.stringify(share) : undefined;
}
