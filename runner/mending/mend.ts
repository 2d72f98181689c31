import type { Scratch } from '../files/scratch.js';
import { readSources } from '../languages/sources.js';
import { mendEndings, mendFileNames } from './file-names.js';
import { mendStrings } from './strings.js';
import { mendText } from './text.js';
import { mendVoidMain, standInForVisualC } from './visual-c.js';
import { standInForWindows } from './windows-headers.js';
import { standInForModules } from './windows-modules.js';

/** Makes the copy work here as the hand-in did on its author's computer. Each change is noted in `scratch.changes`. */
export async function mend(scratch: Scratch): Promise<void> {
  mendEndings(scratch);
  mendText(scratch);
  const sources = mendFileNames(scratch, await readSources(scratch));
  mendVoidMain(scratch, sources);
  mendStrings(scratch, sources);
  standInForVisualC(scratch, sources);
  standInForWindows(scratch, sources);
  await standInForModules(scratch, sources);
}
