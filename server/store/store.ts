/** A log's place in the two indexes. Coarse: it is written about once a minute, not with every entry. */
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

export class StoreAway extends Error {
  constructor(reason: string, cause?: unknown) {
    super(reason, { cause });
  }
}
