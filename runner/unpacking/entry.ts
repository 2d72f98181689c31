/** One thing in an archive. */
export interface Entry {
  readonly name: string;
  /** False for a folder, and for a link, which could lead to the marker's own files. */
  readonly isFile: boolean;
  readonly isEncrypted: boolean;
  readonly canRun: boolean;
  /** `read` gives no more than this. */
  readonly size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}
