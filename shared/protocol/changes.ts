// How a message travels as changes to the text of an earlier one. It knows no fields, so it serves every game.
import type { ServerMessage } from './server-messages.js';

/** Threes of: how many characters to keep, how many to drop, and the text to put in their place. */
export type Edits = (number | string)[];
export type Changes = [subject: string, ...Edits];

const SUBJECT_TYPES = [
  'odds',
  'audience',
  'roster',
  'leaderboard',
  'lecture',
  'attendees',
  'hands',
];
/** Keeping fewer characters between two edits costs more than sending them again. */
const WORTH_KEEPING = 7;

/** A message with a subject is a newer edition of the last one with that subject. */
export function subjectOf(message: ServerMessage): string | undefined {
  if (message.type === 'board') return message.game;
  return SUBJECT_TYPES.includes(message.type) ? message.type : undefined;
}

/** Nothing follows a game's last board, so neither side need remember it. */
export function isLastEdition(message: ServerMessage): boolean {
  return message.type === 'board' && message.status !== 'playing';
}

export function applyEdits(before: string, edits: Edits): string {
  let [after, at] = ['', 0];
  for (let index = 0; index < edits.length; index += 3) {
    const [keep, drop, text] = edits.slice(index, index + 3) as [number, number, string];
    after += before.slice(at, at + keep) + text;
    at += keep + drop;
  }
  return after + before.slice(at);
}

/** The message's JSON, without its braces and cut at the commas between its fields. */
export function fieldsOf(message: ServerMessage): string[] {
  return Object.entries(message).flatMap(([name, value]) =>
    value === undefined ? [] : `"${name}":${JSON.stringify(value)}`,
  );
}

/**
 * Compares field with field, and within a list item with item. A general diff would be shorter now and
 * then, but its time grows with the square of the changes, and this runs for every turn.
 */
export function findEdits(before: readonly string[], after: readonly string[]): Edits {
  const editor = new Editor();
  editor.keep('{');
  editor.compareEach(before, after, (old, now) =>
    editor.compareEach(old.split(','), now.split(','), (a, b) => editor.compare(a, b)),
  );
  return editor.edits;
}

class Editor {
  readonly edits: Edits = [];
  private keptLength = 0;
  /** The text since the last edit, while it is too short to be worth keeping. */
  private kept = '';

  keep(text: string): void {
    this.keptLength += text.length;
    if (this.keptLength < WORTH_KEEPING) this.kept += text;
  }

  compareEach(
    before: readonly string[],
    after: readonly string[],
    compare: (old: string, now: string) => void,
  ): void {
    if (before.length !== after.length) return this.compare(before.join(), after.join());
    before.forEach((old, index) => {
      const now = after[index] ?? '';
      if (index > 0) this.keep(',');
      if (old === now) this.keep(old);
      else compare(old, now);
    });
  }

  compare(old: string, now: string): void {
    const shorter = Math.min(old.length, now.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === now[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
    this.keep(old.slice(0, start));
    if (old.length !== now.length)
      this.replace(old.length - start - end, now.slice(start, now.length - end));
    else
      for (let at = start; at < shorter - end; at++) {
        if (old[at] === now[at]) this.keep(now.charAt(at));
        else this.replace(1, now.charAt(at));
      }
    this.keep(old.slice(old.length - end));
  }

  private replace(length: number, text: string): void {
    const { edits, keptLength, kept } = this;
    if (keptLength >= WORTH_KEEPING || edits.length === 0) edits.push(keptLength, length, text);
    else {
      const [dropped, put] = edits.splice(-2) as [number, string];
      edits.push(dropped + keptLength + length, put + kept + text);
    }
    [this.keptLength, this.kept] = [0, ''];
  }
}
