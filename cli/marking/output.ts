import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Gradebook } from '@mazecast/server/marks/gradebook';
import { markFiles } from '@mazecast/server/marks/files';
import { nameOf, type Marking } from '@mazecast/server/marks/marked';
import type { Accounted } from '@mazecast/shared/marking/pile';
import { orFail } from '../failure.js';
import { readBytes, writeText } from '../files.js';
import { DecisionsSheet, type Judged } from './decisions-sheet.js';

export async function readGradebook(
  path: string | undefined,
  column: string | undefined,
): Promise<Gradebook | undefined> {
  return path === undefined
    ? undefined
    : { name: basename(path), content: await readBytes(path), column };
}

/** Writes every file of the marks, and gives what the marker should know. It waits for nothing, so it also works after Ctrl-C. */
export function writeMarks(
  out: string,
  terms: Omit<Marking, 'all'>,
  judged: readonly Judged[],
  strays: readonly Accounted[],
  gradebook: Gradebook | undefined,
): string[] {
  const sheet = new DecisionsSheet(out, terms.items);
  const all = judged.map((each) => ({ ...each, decisions: sheet.decisionsOn(each) }));
  const { files, notes } = orFail(markFiles({ ...terms, all }, strays, gradebook));
  // A file of an earlier attempt would otherwise stay among a student's sources.
  const folders = new Set([...files.keys()].flatMap((name) => /^sources\/[^/]+/.exec(name) ?? []));
  for (const folder of folders) rmSync(join(out, folder), { recursive: true, force: true });
  for (const [name, content] of files) writeText(join(out, name), content);
  sheet.write(judged);
  const flagged = all
    .filter(({ decisions }) => decisions.some(({ isFlagged }) => isFlagged))
    .map(nameOf);
  const isOpen = notes.some((note) => note.startsWith('Marks that are not final'));
  return [
    ...notes,
    ...(flagged.length > 0
      ? [
          `These have changed since you judged them: ${flagged.join(', ')}. Look again, and empty their cell under "evidence".`,
        ]
      : []),
    ...(isOpen
      ? [
          `Finish what is left to judge in ${join(out, 'decisions.csv')}, and run this command again.`,
        ]
      : []),
  ];
}
