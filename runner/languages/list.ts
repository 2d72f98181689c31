import { cpp } from './cpp.js';
import { java } from './java.js';
import type { Language } from './language.js';
import { python } from './python.js';

/** In the order in which they are tried. */
export const LANGUAGES: readonly Language[] = [java, cpp, python];

/** These count as source too, though they are run only by a command. */
const SCRIPTS = /\.(js|mjs|sh)$/;

export const SOURCE_FILE = anyOf([...LANGUAGES.map(({ files }) => files), SCRIPTS], 'i');
export const COMPILED_FILE = anyOf(
  LANGUAGES.map(({ compiled }) => compiled),
  'i',
);

const names = LANGUAGES.map(({ name }) => name)
  .join(', ')
  .replace(/, (?!.*,)/, ' or ');
export const NO_PROGRAM = `No ${names} program with a main function was found.`;

export function anyOf(patterns: readonly (RegExp | undefined)[], flags = ''): RegExp {
  return new RegExp(patterns.flatMap((each) => each?.source ?? []).join('|'), flags);
}
