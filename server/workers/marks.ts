import { accept } from '@mazecast/shared/basics/result';
import type { Accounted } from '@mazecast/shared/marking/pile';
import type { CheckResult } from '@mazecast/shared/protocol/jobs';
import { markFiles, zipOf } from '../marks/files.js';
import type { Gradebook } from '../marks/gradebook.js';
import type { Marking, Refereed } from '../marks/marked.js';

export interface MarksJob {
  readonly terms: Omit<Marking, 'all'>;
  /** `result` is a runner's, as JSON. */
  readonly all: readonly (Omit<Refereed, 'report' | 'sources'> & { readonly result: string })[];
  readonly strays: readonly Accounted[];
  readonly gradebook: Gradebook | undefined;
}

export function packMarks({ terms, all, strays, gradebook }: MarksJob) {
  const refereed = all.map(({ result, ...each }) => ({
    ...each,
    ...(JSON.parse(result) as CheckResult),
  }));
  const made = markFiles({ ...terms, all: refereed }, strays, gradebook);
  if (!made.ok) return made;
  return accept({
    notes: made.value.notes,
    zip: Buffer.from(zipOf(made.value.files)).toString('base64'),
  });
}
