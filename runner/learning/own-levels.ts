import { basename, dirname, relative } from 'node:path';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { wallShare } from '@mazecast/shared/levels/characters';
import { withoutCopies } from '@mazecast/shared/levels/copies';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { isLevelFileName, namings } from '@mazecast/shared/levels/file-names';
import { readFiles, type LevelReading } from '@mazecast/shared/levels/read-level';
import { withoutStrays } from '@mazecast/shared/levels/strays';
import type { Folder } from '../files/folder.js';

/** A level that came with the hand-in. It shows what the program expects of one. */
export interface OwnLevel {
  /** Its folder, or its one file. */
  readonly path: string;
  /** The first floor first. */
  readonly files: readonly {
    readonly path: string;
    readonly bytes: Buffer;
    readonly text: string;
  }[];
  readonly reading: LevelReading;
}

const MOST_LEVELS = 20;

export function findOwnLevels(folder: Folder, ruleset: Ruleset): OwnLevel[] {
  const { format } = ruleset;
  const textOf = (path: string): string => {
    const decoded = decodeFile(folder.bytesOf(path));
    return decoded.ok ? decoded.value : '';
  };
  const looksLikeMaze = (path: string): boolean => {
    const text = /(\.txt|\.dat|\.maze|[\\/][^.]*)$/i.test(path) ? textOf(path) : '';
    if (!text.includes(format.signature) || !text.trim().includes('\n')) return false;
    const share = wallShare(text.replace(/\s/g, ''), format);
    // A small level may be full of pieces, and must then be sound to count.
    const isSound = (): boolean =>
      readFiles([ruleset], '', [{ name: basename(path), content: text }]).level !== undefined;
    return share > 0.8 || (share > 0.3 && isSound());
  };
  const all = folder.files();
  const isNamed = (path: string): boolean => isLevelFileName([ruleset], basename(path));
  const found = all.filter(isNamed).map((name) => ({ name, content: folder.bytesOf(name) }));
  const named = new Set(withoutStrays([ruleset], found).map(({ name }) => name));
  const groups = new Map<string, string[]>();
  for (const path of all) {
    if (isNamed(path) ? !named.has(path) : format.hasFloors || !looksLikeMaze(path)) continue;
    const place = format.hasFloors ? dirname(path) : path;
    groups.set(place, [...(groups.get(place) ?? []), path]);
  }
  // A document alone is the student's report, unless there is no other level.
  const plain = [...groups].filter(([, paths]) =>
    paths.some((path) => !namings([ruleset], path)[0]?.isDocument),
  );
  return (plain.length > 0 ? plain : [...groups]).slice(0, MOST_LEVELS).map(([path, paths]) => ({
    path,
    files: paths
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
      .map((each) => ({ path: each, bytes: folder.bytesOf(each), text: textOf(each) })),
    reading: readFiles(
      [ruleset],
      basename(path),
      paths.map((each) => ({ name: basename(each), content: folder.bytesOf(each) })),
    ),
  }));
}

/** A build's copy of a level is not marked a second time. */
export function distinctLevels(
  folder: Folder,
  ruleset: Ruleset,
  own: readonly OwnLevel[],
): OwnLevel[] {
  return withoutCopies([ruleset], own, ({ files }) =>
    files.map(({ path, bytes }) => ({ name: relative(folder.folder, path), content: bytes })),
  );
}
