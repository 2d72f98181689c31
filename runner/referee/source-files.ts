import type { Scratch } from '../files/scratch.js';
import { SOURCE_FILE } from '../languages/list.js';
import type { OwnLevel } from '../learning/own-levels.js';

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

const MOST = { files: 100, characters: 500_000 };
const ALSO_READ = /[\\/](makefile|cmakelists\.txt|readme(\.md|\.txt)?)$/i;

/** What a person would read of a hand-in: its sources, and then its levels and notes, as many as fit. */
export function sourceFilesOf(scratch: Scratch, own: readonly OwnLevel[]): SourceFile[] {
  const all = scratch.files();
  const paths = [
    ...all.filter((path) => SOURCE_FILE.test(path)),
    ...own.flatMap(({ files }) => files.map(({ path }) => path)),
    ...all.filter((path) => ALSO_READ.test(path)),
  ];
  let room = MOST.characters;
  return [...new Set(paths)].slice(0, MOST.files).flatMap((path) => {
    const text = scratch.textOf(path);
    if (text.length > room) return [];
    room -= text.length;
    return { name: scratch.nameOf(path), text };
  });
}
