import { fileURLToPath } from 'node:url';
import type { Node, Parser } from 'web-tree-sitter';
import { Unusable } from '../basics/unusable.js';
import type { Language, Span } from './language.js';

/** The build puts them there, since their own packages would want a compiler at install. */
const GRAMMARS = new URL('./grammars/', import.meta.url);
const MOST_CPU_SECONDS = 5;

const parsers = new Map<string, Promise<Parser>>();
let library: Promise<typeof import('web-tree-sitter')> | undefined;

/** `name` is what a message calls the file. The tree is gone once `read` has returned. */
export async function parsed<Value>(
  language: Language,
  text: string,
  name: string,
  read: (root: Node) => Value,
): Promise<Value> {
  const loading = parsers.get(language.grammar) ?? newParser(language.grammar);
  parsers.set(language.grammar, loading);
  const parser = await loading;
  const start = process.cpuUsage();
  const progressCallback = (): boolean => process.cpuUsage(start).user > MOST_CPU_SECONDS * 1e6;
  // Compilers take a lone carriage return for the end of a line, and the grammars do not.
  const tree = parser.parse(text.replace(/\r(?!\n)/g, '\n'), null, { progressCallback });
  if (!tree) {
    parser.reset();
    throw new Unusable(
      `${name} could not be read as ${language.name} in ${MOST_CPU_SECONDS} seconds.`,
    );
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function newParser(grammar: string): Promise<Parser> {
  library ??= import('web-tree-sitter').then(async (loaded) => {
    await loaded.Parser.init();
    return loaded;
  });
  const { Parser, Language } = await library;
  const file = fileURLToPath(new URL(`${grammar}.wasm`, GRAMMARS));
  return new Parser().setLanguage(await Language.load(file));
}

export const nameOf = (node: Node | null): string | undefined =>
  node?.childForFieldName('name')?.text;

/** The innermost first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors = [];
  for (let each = node.parent; each; each = each.parent) ancestors.push(each);
  return ancestors;
}

/** For a string whose first and last children are its quotes. */
export function insideOf(string: Node): Span {
  const [from, to] = [string.firstChild?.endIndex ?? 0, string.lastChild?.startIndex ?? 0];
  return { at: from, text: string.text.slice(from - string.startIndex, to - string.startIndex) };
}

/** A mistake may hide a main function from the parser. The compiler is then left to say what is wrong. */
export function mayHideMain(root: Node): boolean {
  return (
    root.hasError &&
    root
      .descendantsOfType(['identifier', 'field_identifier', 'type_identifier'])
      .some(({ text }) => text === 'main')
  );
}
