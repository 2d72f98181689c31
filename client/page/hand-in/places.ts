// Finds the lines of source that a compiler's errors, or a crash's trace, point to.
import type { HandInSource } from '../../sdk/index.js';

type Source = HandInSource['files'][number];

export interface Place {
  readonly file: Source;
  /** Counts from 1. */
  readonly line: number;
  readonly message: string;
}

const MOST_PLACES = 5;
/** Those of javac and g++, of the linker, of Java's traces, and of Python's. */
const FORMS = [
  /^(?<path>.+?):(?<line>\d+):(?:\d+:)? (?:fatal )?error: (?<message>.*)/,
  /^(?:\S*ld: )?(?<path>.+?):(?<line>\d+): (?<message>undefined reference.*)/,
  /^\s*at .*\((?<path>[^():]+):(?<line>\d+)\)/,
  /^\s*File "(?<path>.+)", line (?<line>\d+)/,
];
const THROWN = /^(?:Exception in thread "[^"]*" )?([\w.$]*(?:Exception|Error)\b.*)/m;

export function placesIn(output: string, files: readonly Source[]): Place[] {
  const lines = output.split('\n');
  const found = lines.flatMap((text, index) => {
    const {
      path = '',
      line,
      message,
    } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
    const file = fileCalled(path, files);
    // What javac cannot find is named three lines further on.
    const symbol = /^\s+symbol:\s+(.*)/.exec(lines[index + 3] ?? '')?.[1];
    return file
      ? { file, line: Number(line), message: message && symbol ? `${message}: ${symbol}` : message }
      : [];
  });
  const errors = found.filter((place): place is Place => place.message !== undefined);
  // One slip often gives several errors on its line, of which the first is the telling one.
  const firsts = errors.filter(
    (each) => each === errors.find(({ file, line }) => file === each.file && line === each.line),
  );
  if (firsts.length > 0) return firsts.slice(0, MOST_PLACES);
  // Java begins with the innermost call, and Python ends with it.
  const innermost = found.at(found[0]?.file.name.endsWith('.py') ? -1 : 0);
  return innermost
    ? [{ ...innermost, message: THROWN.exec(output)?.[1] ?? 'It crashed here.' }]
    : [];
}

/** A tool names a file from the folder that it runs in. A name that fits two files gives none, since the line could be the wrong one. */
function fileCalled(path: string, files: readonly Source[]): Source | undefined {
  const tail = path.replace(/^(\.\.?\/)+/, '');
  const fitting = files.filter(({ name }) => `/${name}`.endsWith(`/${tail}`));
  return files.find(({ name }) => name === tail) ?? (fitting.length === 1 ? fitting[0] : undefined);
}
