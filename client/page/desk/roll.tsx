import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { oncePer } from '@mazecast/shared/basics/once';
import type { Paper } from '../../sdk/index.js';
import { Name } from '../parts/name.js';
import { markOn, standingOf, type Items } from './papers.js';

interface Props {
  readonly items: Items;
  readonly papers: readonly Paper[];
  readonly current: Paper | undefined;
  /** It must stay the same function. */
  readonly choose: (id: string) => void;
}

function sharedNames(papers: readonly Paper[]): Set<string> {
  const names = papers.map(({ bundle }) => bundle.student.name).sort();
  return new Set(names.filter((name, at) => name === names[at + 1]));
}

/** The students. Preact skips a line that it is given again, so a thousand cost no more than one. */
export function Roll({ items, papers, current, choose }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const shared = useMemo(() => sharedNames(papers), [papers.length]);
  const lineOf = (paper: Paper, isCurrent: boolean) => {
    const { name, id, late } = paper.bundle.student;
    const [standing, { earned, total }] = [standingOf(items, paper), markOn(items, paper)];
    return (
      <li key={paper.id}>
        <button
          aria-pressed={isCurrent}
          tabIndex={isCurrent ? 0 : -1}
          onClick={() => {
            choose(paper.id);
            // On a phone, the rubric lies below the list.
            document.querySelector('.marking .column')?.scrollIntoView({ block: 'nearest' });
          }}
        >
          <Name text={shared.has(name) ? `${name} (${id})` : name} />
          <small
            class={{ Final: 'good', 'Look again': 'bad', 'To settle': 'warn' }[standing as string]}
          >
            {standing === 'Final' ? `${earned} of ${total}` : standing}
            {late && ', late'}
          </small>
        </button>
      </li>
    );
  };
  const kept = useMemo(
    () => oncePer((paper: Paper) => lineOf(paper, false)),
    [items, [...shared].join()],
  );
  useLayoutEffect(() => {
    const line = list.current?.querySelector('[aria-pressed=true]')?.parentElement;
    if (line) list.current?.scrollTo(0, line.offsetTop - list.current.clientHeight / 2);
  }, [current?.id]);
  return (
    <ol ref={list} class="roll" aria-label="Students">
      {papers.map((paper) => (paper === current ? lineOf(paper, true) : kept(paper)))}
    </ol>
  );
}
