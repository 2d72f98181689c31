import { accept, refuse, type Result } from '../basics/result.js';
import { LINE_END, withPlainBlanks } from '../basics/text.js';
import type { Line } from './problem.js';

export const SAVE_AS_TEXT = 'Save the board as plain text (.txt).';

const DOCUMENT_SIGNATURES = [
  { start: '{\\rtf', kind: 'rich text (RTF)' },
  { start: 'PK\x03\x04', kind: 'a .docx or other zipped document' },
  { start: '\xd0\xcf\x11\xe0', kind: 'a .doc document' },
  { start: '%PDF-', kind: 'a PDF' },
];

/** How programs begin on Linux, Windows and macOS, and for Java. */
const PROGRAM_START = /^(7f454c46|4d5a(..)*00|c[ef]faedfe|feedfac[ef]|cafebabe)/;

/** Its first 16 bytes are enough to tell. */
export function isProgram(content: Uint8Array | string): boolean {
  const head = content.slice(0, 16);
  const bytes =
    typeof head === 'string' ? Array.from(head, (each) => each.charCodeAt(0)) : [...head];
  return PROGRAM_START.test(bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(''));
}

/** Turns a file into text, whichever way an editor saved it. */
export function decodeFile(
  content: Uint8Array | string,
): Result<string, 'word-processor' | 'binary'> {
  const text = (typeof content === 'string' ? content : decodeBytes(content)).replace(
    /^\ufeff+/,
    '',
  );
  const document = DOCUMENT_SIGNATURES.find(({ start }) => text.startsWith(start));
  if (document) {
    return refuse(
      'word-processor',
      `This is a word-processor file, ${document.kind}, not plain text.`,
    );
  }
  if (looksBinary(text)) return refuse('binary', 'This is a binary file, not text.');
  // Old DOS tools end a file with Ctrl-Z.
  return accept(text.endsWith('\x1a') ? text.slice(0, -1) : text);
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (hasZeroInEveryPair(bytes, 1)) return new TextDecoder('utf-16le').decode(bytes);
  if (hasZeroInEveryPair(bytes, 0)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Notepad's "ANSI", in which a no-break space is a single byte.
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** True of UTF-16 without a byte-order mark, since boards are written in ASCII. */
function hasZeroInEveryPair(bytes: Uint8Array, offset: number): boolean {
  const head = bytes.subarray(0, 16);
  const isPaired = bytes.length > 0 && bytes.length % 2 === 0;
  return isPaired && head.every((byte, index) => (byte === 0) === (index % 2 === offset));
}

/** One stray control character is a typo, to be pointed at. A zero or many of them is not text. */
function looksBinary(text: string): boolean {
  const controls = text.replace(/[\P{Cc}\t\r\n]+/gu, '');
  return controls.includes('\0') || controls.length > Math.max(2, text.length / 20);
}

/** The lines that hold anything, without blanks at their ends. Their numbers show the gaps. */
export function filledLines(text: string): Line[] {
  const lines: Line[] = [];
  withPlainBlanks(text)
    .split(LINE_END)
    .forEach((raw, index) => {
      const trimmed = raw.trimEnd();
      if (trimmed !== '') lines.push({ number: index + 1, text: trimmed });
    });
  return lines;
}
