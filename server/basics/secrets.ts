import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { customAlphabet } from 'nanoid';
import { CLASS_CODE_LENGTH, GAME_CODE_LENGTH } from '@mazecast/shared/protocol/constants';

/** No 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V to mix up on a projector, and no vowels to spell words with. */
const CODE_ALPHABET = '34679CDFGHJKMNPQRTWXY';

export const newCode = customAlphabet(CODE_ALPHABET, GAME_CODE_LENGTH);
export const newClassCode = customAlphabet(CODE_ALPHABET, CLASS_CODE_LENGTH);

/** 142 bits. Letters and digits only, so that it is safe in a link and never looks like a flag. */
export const newSecret = customAlphabet(
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz',
  24,
);

/** A fast hash is enough, since what is hashed is random and long, unlike a password. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function matchesHash(secret: string, hash: string): boolean {
  return timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash));
}

/** Lets a repeated request get the same secret again, though only its hash was stored. */
export function deriveSecret(parent: string, purpose: string): string {
  return createHmac('sha256', parent).update(purpose).digest('hex').slice(0, 36);
}
