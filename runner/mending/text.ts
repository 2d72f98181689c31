import type { Scratch } from '../files/scratch.js';
import { MAKEFILE } from '../languages/cpp.js';
import { SOURCE_FILE } from '../languages/list.js';

const UNREADABLE = '\ufffd';
/** In Shift-JIS, a backslash can be the second half of a character. One that begins a usual escape is kept. */
const HALF_CHARACTER = /(?<=\ufffd)\\(?![nrt0"'\\]|u[\da-fA-F]{4})/g;

/** Saves each source as plain UTF-8, which is all that every compiler takes. */
export function mendText(scratch: Scratch): void {
  for (const path of scratch
    .files()
    .filter((each) => SOURCE_FILE.test(each) || MAKEFILE.test(each))) {
    const [saved, name] = [scratch.textOf(path), scratch.nameOf(path)];
    // An underscore is as good in a name as in a string or a comment.
    const readable = saved.replace(HALF_CHARACTER, '').replaceAll(UNREADABLE, '_');
    const isForShell = MAKEFILE.test(path) || path.endsWith('.sh');
    const text = isForShell ? readable.replace(/\r\n?/g, '\n') : readable;
    if (scratch.bytesOf(path).equals(Buffer.from(text))) continue;
    scratch.rewrite(path, text);
    if (readable !== saved)
      scratch.changes.push(
        `${name} is not saved as UTF-8, so each character outside ASCII became "_". If one of them matters, save the file as UTF-8.`,
      );
    else if (text !== saved) scratch.changes.push(`${name} was given Unix line ends.`);
    else scratch.changes.push(`${name} was saved again as UTF-8, without its byte-order mark.`);
  }
}
