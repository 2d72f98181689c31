// The desk's papers, kept up to date by asking for what has changed.
import { useRef, useState } from 'preact/hooks';
import { oncePer } from '@mazecast/shared/basics/once';
import { markOf, type Mark } from '@mazecast/shared/marking/mark';
import type { Paper, PaperList } from '../../sdk/index.js';
import { usePolled, type Pass } from '../hand-in/loading.js';
import { api } from '../whole-api.js';

export type Items = PaperList['items'];

const GAP_MS = 2000;

/** In the order in which a marker should take them. */
export const STANDINGS = ['Look again', 'To settle', 'To judge', 'Being checked', 'Final'] as const;

export function usePapers({ code, key }: Pass, ruleset: string) {
  const known = useRef<PaperList>(undefined);
  const [round, setRound] = useState(0);
  const { value, failure } = usePolled(
    async (signal) => {
      const fresh = await api.papers(code, key, ruleset, {
        since: known.current?.version ?? 0,
        signal,
        timeoutMs: 60_000,
      });
      signal.throwIfAborted();
      return (known.current = merged(known.current, fresh));
    },
    [code, key, ruleset, round],
    () => GAP_MS,
  );
  return { list: value, failure, refresh: () => setRound((last) => last + 1) };
}

function merged(earlier: PaperList | undefined, fresh: PaperList): PaperList {
  if (!earlier || fresh.isWhole) return fresh;
  const papers = new Map([...earlier.papers, ...fresh.papers].map((paper) => [paper.id, paper]));
  return { ...fresh, items: earlier.items, papers: [...papers.values()] };
}

const marks = oncePer((items: Items) =>
  oncePer(({ verdicts, decisions }: Paper) => markOf(items, verdicts, decisions)),
);

export function markOn(items: Items, paper: Paper): Mark {
  return marks(items)(paper);
}

export function standingOf(items: Items, paper: Paper): (typeof STANDINGS)[number] {
  if (paper.isWaiting) return 'Being checked';
  const mark = markOn(items, paper);
  if (mark.isFinal) return 'Final';
  if (paper.decisions.some(({ isFlagged }) => isFlagged)) return 'Look again';
  return mark.items.some(({ rules, setAside }) => rules.length > 0 && setAside > 0)
    ? 'To settle'
    : 'To judge';
}

export function byNeed(items: Items, papers: readonly Paper[]): string[] {
  const { compare } = new Intl.Collator();
  return papers
    .map((paper) => ({
      id: paper.id,
      name: paper.bundle.student.name,
      rank: STANDINGS.indexOf(standingOf(items, paper)),
    }))
    .sort((a, b) => a.rank - b.rank || compare(a.name, b.name))
    .map(({ id }) => id);
}
