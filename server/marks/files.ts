// All that a marking gives the marker. `mazecast mark` writes these files, and the desk packs them.
import { zipSync } from 'fflate';
import { accept, type Result } from '@mazecast/shared/basics/result';
import { counted } from '@mazecast/shared/basics/text';
import type { Accounted } from '@mazecast/shared/marking/pile';
import { fillGradebook, type Gradebook } from './gradebook.js';
import { markAll, PROGRAM_FILE, type Marking } from './marked.js';
import { marksCsv, pileCsv } from './marks-csv.js';
import { feedbackPage, identicalGroups, marksPage } from './marks-page.js';

export interface MarkFiles {
  /** By path, with "/" between its steps. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** What the marker should know, as sentences. */
  readonly notes: readonly string[];
}

export function markFiles(
  marking: Marking,
  strays: readonly Accounted[] = [],
  gradebook?: Gradebook,
): Result<MarkFiles, 'bad-sheet'> {
  const marked = markAll(marking);
  const filled = gradebook && fillGradebook(gradebook, marking.title, marked);
  if (filled?.ok === false) return filled;
  const files = new Map<string, string | Uint8Array>([
    ['marks.csv', marksCsv(marked, marking)],
    ['index.html', marksPage(marked, marking)],
  ]);
  const forSite = new Map<string, string>();
  for (const each of marked) {
    const feedback = feedbackPage(each, marking);
    files.set(`feedback/${each.stem}.html`, feedback);
    // What goes back to students must be final.
    if (each.bundle && each.mark.isFinal) forSite.set(safePath(each.bundle.feedback), feedback);
    for (const { name, text } of each.sources.filter((file) => PROGRAM_FILE.test(file.name)))
      files.set(`sources/${each.stem}/${safePath(name)}`, text);
  }
  if (marked.some(({ bundle }) => bundle))
    files.set('pile.csv', pileCsv(marked, strays)).set('feedback.zip', zipOf(forSite));
  if (filled)
    files.set(`gradebook${/\.\w{3}$/.exec(gradebook.name)?.[0] ?? '.csv'}`, filled.value.content);

  const open = marked.filter(({ mark }) => !mark.isFinal).length;
  const notes = [
    ...identicalGroups(marked),
    ...(open > 0 ? [`Marks that are not final: ${open} of ${marked.length}.`] : []),
    ...(files.has('feedback.zip')
      ? [
          `feedback.zip has ${counted(forSite.size, 'page')} for the course site, one for each final mark.`,
        ]
      : []),
    ...(filled?.value.notes ?? []),
  ];
  return accept({ files, notes });
}

export function zipOf(files: MarkFiles['files']): Uint8Array {
  const entries = [...files].map(([name, content]) => [name, Buffer.from(content)] as const);
  // Debian's unzip takes names as UTF-8 only in a zip that says it is from Unix.
  return zipSync(Object.fromEntries(entries), { os: 3, attrs: 0o100644 << 16 });
}

/** The names are a student's, and must lead nowhere else on any system. */
function safePath(name: string): string {
  return name
    .split('/')
    .map((step) => step.replace(/^\.*$|[\p{Cc}\\:*?"<>|]/gu, '_'))
    .join('/');
}
