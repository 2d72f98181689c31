/** A text of fewer characters is quickly typed again. */
const WORTH_KEEPING = 20;

/** How many characters an edit has left alone at the start of a text, and at its end. */
export function unchangedEnds(before: string, after: string): { head: number; tail: number } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Whether one edit takes away a third of a text or more, as pasting over it does. */
export function replacesMuch(before: string, after: string): boolean {
  const { head, tail } = unchangedEnds(before, after);
  return before.length >= WORTH_KEEPING && 3 * (before.length - head - tail) >= before.length;
}
