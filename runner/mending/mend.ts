import type { Scratch } from '../files/scratch.js';
import { readSources } from '../languages/sources.js';
import { mendFileNames } from './file-names.js';
import { mendPaths } from './paths.js';
import { mendText } from './text.js';
import { standInForWindows } from './windows-headers.js';

/** Makes the copy work here as the hand-in did on its author's computer. Each change is noted in `scratch.changes`. */
export async function mend(scratch: Scratch): Promise<void> {
  mendText(scratch);
  const sources = mendFileNames(scratch, await readSources(scratch));
  mendPaths(scratch, sources);
  standInForWindows(scratch, sources);
}
