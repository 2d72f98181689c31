/** What to type when a program waits before its first board. `move` is its first command. */
export type Reply = 'count' | 'path' | 'name' | 'one' | 'yes' | 'enter' | 'any-key' | 'move';

export const REPLY_WORDS: Record<Reply, string> = {
  count: 'the number of floors',
  path: "the level's file",
  name: 'a name',
  one: 'a choice, which gets the one that plays, or else "1"',
  yes: 'a yes or no, which gets a yes',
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

/** What to type at a question that is not understood, or that is asked in silence. The likeliest comes first. */
export function guessesFor(opening: string, hasFloors: boolean): Reply[] {
  if (!hasFloors) return ['move', 'path', 'one', 'enter'];
  // The handout has one opening question, which may be put in any words and any language.
  const isCount =
    opening !== '' && replyTo(opening.split('\n')) === undefined && !/\byour?\b/i.test(opening);
  return isCount ? ['count', 'move', 'one', 'enter'] : ['move', 'count', 'one', 'enter'];
}

/** What to type for a reply. `asked` is what the program has printed last. */
export function wordsOf(
  reply: Reply,
  asked: string,
  level: { floors: string; path: string },
): string {
  const words: Record<Reply, string> = {
    count: level.floors,
    path: level.path,
    name: 'Hero',
    one: /(?:^|\s)\W?(\d)\W{1,4}(?:play|start|begin|new game)\b/im.exec(asked)?.[1] ?? '1',
    yes: /\byes\W{0,3}(\/|or)\W{0,3}no\b/i.test(asked) ? 'yes' : 'y',
    enter: '',
    'any-key': 'x',
    move: 'd',
  };
  return words[reply];
}
