export interface Peer {
  /** Pings sent since the peer was last heard. */
  unanswered: number;
  ping(): void;
  terminate(): void;
}

/** A ping must be answered before the next is due, so a dead peer is gone within twice this. */
export const HEARTBEAT_SECONDS = 25;
/** Peers take turns in groups, so that a hall is not pinged in one go. */
const GROUPS = 100;

/** Keeps proxies from closing quiet sockets, and finds the peers that have vanished. */
export class Heartbeat {
  private readonly groups = Array.from({ length: GROUPS }, () => new Set<Peer>());
  private readonly timer;
  private added = 0;
  private beats = 0;

  constructor(periodSeconds: number) {
    this.timer = setInterval(() => this.beat(), (periodSeconds * 1000) / GROUPS).unref();
  }

  add(peer: Peer): void {
    this.groups[this.added++ % GROUPS]?.add(peer);
  }

  delete(peer: Peer): void {
    this.groups.some((group) => group.delete(peer));
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private beat(): void {
    for (const peer of this.groups[this.beats++ % GROUPS] ?? []) {
      if (peer.unanswered++ > 0) peer.terminate();
      else peer.ping();
    }
  }
}
