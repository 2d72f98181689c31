import { basename } from 'node:path';
import type { ClassOutline } from '@mazecast/shared/referee/structure';
import type { Choice } from '../building/choice.js';
import type { Scratch } from '../files/scratch.js';
import { classesIn, styleOf, type Style } from '../languages/java-structure.js';
import { java } from '../languages/java.js';
import { parsed } from '../languages/parser.js';
import { readSources } from '../languages/sources.js';

export interface Structure {
  /** Undefined without Java. */
  readonly classes: readonly ClassOutline[] | undefined;
  /** Facts for the person who judges its style. */
  readonly style: readonly string[];
}

const MOST_FILES = 50;
const MOST_NAMED = 8;

/** Of the program that `choice` has taken, where the hand-in holds several. */
export async function structureOf(
  scratch: Scratch,
  choice: Choice | undefined,
): Promise<Structure> {
  const all = (await readSources(scratch)).filter(({ language }) => language === java);
  const files = [];
  for (const { path } of (choice?.belongingTo(all) ?? all).slice(0, MOST_FILES)) {
    const [text, file] = [scratch.textOf(path), basename(path)];
    files.push(
      await parsed(java, text, file, (root) => ({
        file,
        classes: classesIn(root, file),
        ...styleOf(root, text, file),
      })),
    );
  }
  if (files.length === 0) return { classes: undefined, style: [] };
  return { classes: files.flatMap(({ classes }) => classes), style: describe(files) };
}

function describe(files: readonly (Style & { readonly file: string })[]): string[] {
  const listed = (places: readonly string[]): string =>
    places.length === 0
      ? '.'
      : `, namely ${places.slice(0, MOST_NAMED).join(', ')}${places.length > MOST_NAMED ? ', and more' : ''}.`;
  const methods = files.reduce((sum, each) => sum + each.methods, 0);
  const uncommented = files.flatMap((each) => each.uncommented);
  const bare = files.filter(({ hasTopComment }) => !hasTopComment).map(({ file }) => file);
  const [short, uneven] = [
    files.flatMap((each) => each.shortNames),
    files.flatMap((each) => each.unevenLines),
  ];
  return [
    `Names of one letter, other than a loop's counter: ${short.length}${listed(short)}`,
    `Lines that are out of line with their block: ${uneven.length}${listed(uneven)}`,
    `Methods without a header comment: ${uncommented.length} of ${methods}${listed(uncommented)}`,
    `Files without a comment at the top: ${bare.length} of ${files.length}${listed(bare)}`,
  ];
}
