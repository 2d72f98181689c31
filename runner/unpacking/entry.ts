import { HAND_IN_LIMITS } from '../files/folder.js';

/** Except in a zip, even what is left out must be unpacked, to get past it. */
export const MOST_BYTES_PASSED = 5 * HAND_IN_LIMITS.bytes;

export const DAMAGED = 'it is damaged or cut short';
export const LOCKED = 'it is locked with a password';

/** One thing in an archive. */
export interface Entry {
  readonly name: string;
  /** Whether letters of the name have become "_". */
  readonly hasLostLetters?: boolean;
  /** False for a folder, and for a link, which could lead to the marker's own files. */
  readonly isFile: boolean;
  readonly isEncrypted: boolean;
  readonly canRun: boolean;
  /** `read` gives no more than this. */
  readonly size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}
