/** What the lobby and retention know of a log. It is written about once a minute, not with every entry. */
export interface LastUse {
  readonly activeAt: number;
  /** Whether the lobby shows it. */
  readonly listed: boolean;
}

/** A large text that many logs may use, such as a level. It is stored once, until the last of them releases it or is removed. */
export interface Attachment {
  /** Of the content. */
  readonly hash: string;
  /** Called only if the store does not have it yet. */
  content(): string;
}

export interface AppendOptions {
  /** Stored together with the entries, as something that the log uses. */
  readonly attachment?: Attachment | undefined;
  /** The hashes of attachments that the log no longer uses, from these entries on. */
  readonly releases?: readonly string[] | undefined;
  /** For an entry that begins a deletion. A store that is full takes it all the same. */
  readonly freesSpace?: boolean;
}

/** How far the upgrade of older data has come. */
export type UpgradeProgress = (done: number, total: number) => void;

/** The start of the name of a class's log. */
export const CLASS_LOG = 'class:';

/** Before a class's code: the log whose last use says that the class has hand-ins waiting. */
export const QUEUE_LOG = 'queue:';

/** A read ends with the entry that takes it past this size. */
export const PAGE_BYTES = 256 * 1024;

/** How many entries of these sizes make one read. It is at least two, so a reader that overlaps its pages gets on. */
export function entriesInPage(sizes: readonly number[]): number {
  let bytes = 0;
  return (
    sizes.findIndex((size, index) => (bytes += size) > PAGE_BYTES && index > 0) + 1 || sizes.length
  );
}

/** Whether a read stopped at the end of its log, and not at one of its limits. */
export function isLastPage(page: readonly string[], limit: number): boolean {
  const bytes = page.reduce((sum, entry) => sum + Buffer.byteLength(entry), 0);
  return page.length < limit && (page.length < 2 || bytes <= PAGE_BYTES);
}

/**
 * Named, append-only logs of text entries. Games, classes and uploads are all folds over one.
 * A method that cannot reach or write the storage rejects with `StoreAway`.
 */
export interface Store {
  /** Present where other nodes use the same storage. */
  readonly otherNodes?: OtherNodes;
  /** Adds all the entries if the log now holds exactly `at`, and otherwise none. */
  append(
    log: string,
    at: number,
    entries: readonly string[],
    options?: AppendOptions,
  ): Promise<'appended' | 'conflict'>;
  /** Gives up to `limit` entries, and fewer where they are large: see `PAGE_BYTES`. */
  read(log: string, from: number, limit: number): Promise<string[]>;
  readAttachment(hash: string): Promise<string | undefined>;
  /** Deletes the log, its last use, and the attachments that only it used. It works on a full store too. */
  remove(log: string): Promise<void>;
  setLastUse(log: string, lastUse: LastUse): Promise<void>;
  /** Leaves the log out of the lobby and of retention. It works on a full store too. */
  clearLastUse(log: string): Promise<void>;
  /** From the log's last use, if it has one. */
  activeAt(log: string): Promise<number | undefined>;
  /** Listed logs, the most recently active first. */
  listedSince(time: number, limit: number): Promise<string[]>;
  idleSince(time: number, limit: number): Promise<string[]>;
  /** Rejects while the store cannot be used. */
  check(): Promise<void>;
  /** Finishes the writes that wait. */
  close(): Promise<void>;
}

/** What another process may do with a store while a server runs on it. It appends only to the logs of classes. */
export type SharedStore = Pick<
  Store,
  'read' | 'append' | 'setLastUse' | 'idleSince' | 'activeAt' | 'close'
>;

/** Lets one node put a question to another. */
export interface NodeCalls {
  /** This node's name. */
  readonly node: string;
  /** Undefined if there is no such node, or it has not answered in time. */
  call(node: string, question: string, waitMs: number): Promise<string | undefined>;
  answerWith(answer: (question: string) => Promise<string>): void;
}

export interface OtherNodes {
  readonly calls: NodeCalls;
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
