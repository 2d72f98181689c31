// The verdicts that a folder of marks keeps, one file for each hand-in.
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { listOrNothing } from '@mazecast/runner/files/folder';
import type { Examined } from '@mazecast/runner/referee/examine';
import type { SourceFile } from '@mazecast/runner/referee/source-files';
import { hashOf } from '@mazecast/server/basics/secrets';
import { writeText } from '../files.js';
import { complain } from '../terminal/text.js';
import type { HandIn } from './gather.js';

/** This is stored data: add to it, and never change it. */
export interface Saved extends Examined, Pick<HandIn, 'path' | 'bundle'> {
  readonly format: 1;
  /** The same for the same student, or the same place, in every run. */
  readonly key: string;
  readonly ruleset: string;
  readonly release: string;
  readonly filesHash: string | undefined;
  /** Of the hand-ins that this one has taken the place of. */
  readonly replaced?: readonly string[];
  readonly terms: string;
  readonly sources: readonly SourceFile[];
}

const FOLDER = 'verdicts';

export function keyOf({ path, bundle }: Pick<HandIn, 'path' | 'bundle'>, out: string): string {
  return bundle
    ? `${bundle.site} ${bundle.student.id}`
    : relative(out, resolve(path)).replaceAll('\\', '/');
}

export function replacedBy(filesHash: string | undefined, earlier: Saved | undefined): string[] {
  return [...(earlier?.replaced ?? []), earlier?.filesHash ?? []]
    .flat()
    .filter((each) => each !== filesHash);
}

/** The first download, given again, must not undo an appeal. Files that have changed back in one place are no such case. */
export function isReplaced({ replaced = [], path }: Saved, given: string, filesHash = ''): boolean {
  return resolve(path) !== resolve(given) && replaced.includes(filesHash);
}

export class SavedVerdicts {
  readonly byKey = new Map<string, Saved>();

  /** Without a folder, nothing is kept. */
  constructor(
    private readonly out: string | undefined,
    ruleset: string,
  ) {
    const folder = out && join(out, FOLDER);
    for (const { name } of folder
      ? listOrNothing(folder).filter((each) => each.name.endsWith('.json'))
      : []) {
      const saved = read(join(folder ?? '', name));
      if (saved?.ruleset === ruleset) this.byKey.set(saved.key, saved);
    }
  }

  /** A file is whole or not there, whenever the command is stopped. */
  save(saved: Saved): void {
    this.byKey.set(saved.key, saved);
    if (this.out === undefined) return;
    const path = join(this.out, FOLDER, `${saved.ruleset}-${hashOf(saved.key).slice(0, 16)}.json`);
    writeText(`${path}.part`, JSON.stringify(saved));
    renameSync(`${path}.part`, path);
  }

  /** Marks that these verdicts did not give, as those of an older release or another game, must not be written over. */
  keepOtherMarks(): void {
    const { out } = this;
    if (out === undefined || this.byKey.size > 0 || !existsSync(join(out, 'marks.csv'))) return;
    let number = 1;
    while (existsSync(join(out, `earlier-${number}-marks.csv`))) number++;
    for (const name of ['marks.csv', 'index.html', 'decisions.csv'].filter((each) =>
      existsSync(join(out, each)),
    ))
      renameSync(join(out, name), join(out, `earlier-${number}-${name}`));
    complain(`The marks that were in ${out} are now in earlier-${number}-marks.csv there.`);
  }
}

function read(path: string): Saved | undefined {
  try {
    const saved = JSON.parse(readFileSync(path, 'utf8')) as Saved;
    if (Array.isArray(saved.findings.rules) && Array.isArray(saved.sources)) return saved;
  } catch {
    // It is said below.
  }
  complain(
    `${path} is damaged, so its hand-in is in the marks only once it has been marked again.`,
  );
  return undefined;
}
