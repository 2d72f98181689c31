import type { Scratch } from '../files/scratch.js';
import { MAKEFILE } from '../languages/cpp.js';
import { SOURCE_FILE } from '../languages/list.js';

const UNREADABLE = '\ufffd';
/** In Shift-JIS and GBK, a backslash can be the second half of a character. One that begins a usual escape is kept. */
const HALF_CHARACTER = /(?<=[^ -~\s])\\(?![nrt0"'\\]|u[\da-fA-F]{4})/g;
/** A string that ends in such a character, or else any string. */
const STRING = /("(?:[^"\\]|\\[^"])*(?<=[^ -~\s]))\\"(?=\s*(?:[,;:)}+]|<<|$))|"(?:[^"\\]|\\.)*"?/g;
const MOST_NAMED = 5;

/** Saves each source as plain UTF-8, which is all that every compiler takes. */
export function mendText(scratch: Scratch): void {
  const unread: string[] = [];
  for (const path of scratch
    .files()
    .filter((each) => SOURCE_FILE.test(each) || MAKEFILE.test(each))) {
    const [saved, name] = [scratch.textOf(path), scratch.nameOf(path)];
    const readable = saved.includes(UNREADABLE) ? saved.replace(/.+/g, readableLine) : saved;
    const isForShell = MAKEFILE.test(path) || path.endsWith('.sh');
    const text = isForShell ? readable.replace(/\r\n?/g, '\n') : readable;
    if (scratch.bytesOf(path).equals(Buffer.from(text))) continue;
    scratch.rewrite(path, text);
    if (readable !== saved) unread.push(name);
    else if (text !== saved) scratch.changes.push(`${name} was given Unix line ends.`);
    else
      scratch.changes.push(
        `${name} was saved again as plain UTF-8, since it had a byte-order mark or was UTF-16.`,
      );
  }
  if (unread.length === 0) return;
  const names = new Intl.ListFormat('en-GB').format(
    unread[MOST_NAMED] ? [...unread.slice(0, MOST_NAMED), 'more'] : unread,
  );
  scratch.changes.push(
    `${names} ${unread.length > 1 ? 'are' : 'is'} not saved as UTF-8, so each character that could not be read became "_". If one of them matters, save the source as UTF-8.`,
  );
}

function readableLine(line: string): string {
  const closed = line
    .replace(HALF_CHARACTER, '')
    .replace(STRING, (string, start?: string) => (start === undefined ? string : `${start}"`));
  // An underscore is as good in a name as in a string or a comment.
  return closed.replaceAll(UNREADABLE, '_');
}
