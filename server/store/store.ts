/** What the lobby and retention know of a log. It is written about once a minute, not with every entry. */
export interface Mark {
  readonly activeAt: number;
  /** Whether the lobby shows it. */
  readonly listed: boolean;
}

/**
 * Named, append-only logs of text entries. Games, classes and uploads are all folds over one.
 * A method that cannot reach or write the storage rejects with `StoreAway`.
 */
export interface Store {
  /** Present where other nodes use the same storage. */
  readonly otherNodes?: OtherNodes;
  /** Adds all the entries if the log now holds exactly `at`, and otherwise none. */
  append(log: string, at: number, entries: readonly string[]): Promise<'appended' | 'conflict'>;
  read(log: string, from: number, limit: number): Promise<string[]>;
  /** Deletes the log and its mark. */
  remove(log: string): Promise<void>;
  mark(log: string, mark: Mark): Promise<void>;
  /** Listed logs, the most recently active first. */
  listedSince(time: number, limit: number): Promise<string[]>;
  idleSince(time: number, limit: number): Promise<string[]>;
  /** Rejects while the store cannot be used. */
  check(): Promise<void>;
  /** Finishes the writes that wait. */
  close(): Promise<void>;
}

export interface OtherNodes {
  /** Reports other nodes' doings on a log, until the returned function is called. */
  follow(log: string, follower: Follower): () => void;
  /**
   * Stores or withdraws this node's report on a log's audience, and gives the other nodes' reports. A
   * report expires unless it is renewed at each recheck. `news` goes to the other followers at once.
   */
  exchangeReports(
    log: string,
    report: string | undefined,
    news?: string,
  ): Promise<Map<string, string>>;
}

export interface Follower {
  /** May be lost, or repeat this node's own write. */
  appended(at: number, entries: readonly string[]): void;
  /** Something may have been missed. */
  recheck(): void;
  reported(node: string, news: string): void;
}
