import type { Ruleset } from '../engine/ruleset.js';
import { namings } from './file-names.js';
import { isListed, isSearched, SEARCH_LIMITS, type Listing } from './listing.js';

export interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
}

/**
 * The files in and below a folder that may be a level's, each with its path for a name.
 * `list` is given no entry for the top folder.
 */
export async function walk<Item extends Entry>(
  rulesets: readonly Ruleset[],
  list: (folder?: Item) => Promise<readonly Item[]>,
): Promise<Listing<Item>> {
  const files: Item[] = [];
  const folders: (Item | undefined)[] = [undefined];
  for (const [index, folder] of folders.entries()) {
    if (index > SEARCH_LIMITS.folders || files.length > SEARCH_LIMITS.files)
      return { files, isPartial: true };
    const entries = (await list(folder))
      .map((entry) => (folder ? { ...entry, name: `${folder.name}/${entry.name}` } : entry))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const own = entries.filter(({ name, isFolder }) => !isFolder && isListed(rulesets, name));
    for (const file of own) files.push(file);
    // A level hides those below it. Of a name with no ending, only the content can tell.
    const hasLevel = own.some(({ name }) =>
      namings(rulesets, name).some(({ isBare, isDocument }) => !isBare && !isDocument),
    );
    if (hasLevel) continue;
    for (const entry of entries)
      if (entry.isFolder && isSearched(`${entry.name}/`)) folders.push(entry);
  }
  return { files };
}
