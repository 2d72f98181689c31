/** CR CR LF is what a CRLF file becomes when it is converted twice. */
export const LINE_END = /\r\r\n|\r\n|\r|\n/;

/** A web page or a word processor leaves no-break spaces. */
export function withPlainBlanks(text: string): string {
  return text.replace(/[\u00a0\u2007\u202f]/g, ' ');
}

/** YAML takes a lone CR for no line end. A board keeps its zero-width spaces, since one may stand for a square. */
export function plainYaml(text: string): string {
  return withPlainBlanks(text)
    .replace(/[\u200b\u2060]/g, '')
    .split(LINE_END)
    .join('\n');
}

/** Text from a file or a server must not be able to drive the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** JSON leaves the upper control characters as they are, and some terminals obey them. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** For XML and HTML, which cannot hold most control characters at all, not even escaped. */
export function escaped(text: string): string {
  return harmless(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Whether `typed` is `name` in another case, with dashes, or with a letter or two wrong. */
export function isSlipFor(typed: string, name: string): boolean {
  const isWithin = (a: string, b: string, slips: number): boolean => {
    if (a === b) return true;
    if (Math.abs(a.length - b.length) > slips) return false;
    if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), slips);
    const rests = [
      [a.slice(1), b],
      [a, b.slice(1)],
      [a.slice(1), b.slice(1)],
    ] as const;
    return slips > 0 && rests.some(([x, y]) => isWithin(x, y, slips - 1));
  };
  return isWithin(
    typed.toLowerCase().replace(/[-_ ]/g, ''),
    name.toLowerCase(),
    name.length > 5 ? 2 : 1,
  );
}
