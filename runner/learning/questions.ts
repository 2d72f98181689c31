/** What to type when a program waits before its first board. `move` is its first command. */
export type Reply = 'count' | 'path' | 'name' | 'one' | 'yes' | 'enter' | 'any-key' | 'move';

export const REPLY_WORDS: Record<Reply, string> = {
  count: 'the number of floors',
  path: "the level's file",
  name: 'a name',
  one: 'a choice, which gets "1"',
  yes: 'a yes or no, which gets "y"',
  enter: 'Enter',
  'any-key': 'any key',
  move: 'a command',
};

const QUESTIONS: readonly (readonly [RegExp, Reply])[] = [
  [
    /how many|(number|amount|count|#) of (\w+ )?(floor|level|map)|(floor|level) ?count|(floors|levels)\s*[?:>(]/i,
    'count',
  ],
  [/(press|hit|type|enter) (any|enter\b|return|\W(enter|return))/i, 'enter'],
  [/\b(file\w*|path|location)\b|\.txt|(which|name of the) (maze|map)/i, 'path'],
  [/w\W{0,3}a\W{0,3}s\W{0,3}d|\b(move|command|direction|action)/i, 'move'],
  [/\bname\b/i, 'name'],
  [/y(es)?\s*(\/|or)\s*n/i, 'yes'],
  [/^\W*1\s*[.):\]-]|choice|choose|option|select/i, 'one'],
];
const LINES_READ = 4;

/** By the last lines that it has printed, the very last first. Undefined if they say nothing known. */
export function replyTo(lines: readonly string[]): Reply | undefined {
  const last = lines
    .filter((line) => line.trim() !== '')
    .slice(-LINES_READ)
    .reverse();
  return last.flatMap((line) => QUESTIONS.find(([pattern]) => pattern.test(line))?.[1] ?? [])[0];
}
