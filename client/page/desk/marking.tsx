import { useMemo, useRef, useState } from 'preact/hooks';
import type { Paper, PaperList } from '../../sdk/index.js';
import type { Game, Pass } from '../hand-in/loading.js';
import { focusNextOpen, useDeskKeys } from './keys.js';
import { PaperView } from './paper-view.js';
import { byNeed, standingOf } from './papers.js';
import { Roll } from './roll.js';
import type { Saving } from './saving.js';
import { UnsavedList } from './unsaved.js';

interface Props {
  readonly pass: Pass;
  readonly game: Game;
  readonly list: PaperList;
  readonly saving: Saving;
  readonly refresh: () => void;
  readonly chosen: { readonly id: string; readonly isByKey: boolean };
  readonly choose: (id: string, isByKey?: boolean) => void;
}

const KEY_HELP = {
  n: 'next to judge',
  j: 'down',
  k: 'up',
  e: 'open points',
  c: 'comment',
  p: 'play',
  '/': 'find',
  Esc: 'leave a field',
  Tab: 'leave the program',
};

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}\s,]/gu, '')
    .toLowerCase();

/** The students, and the one who is being marked. */
export function Marking({ list: { items, papers }, saving, chosen, choose, ...rest }: Props) {
  const [query, find] = useState('');
  // A decision must not move its student, or the next key would lead somewhere else.
  const order = useMemo(
    () => byNeed(items, papers),
    [items, papers.length, papers.filter(({ isWaiting }) => isWaiting).length],
  );
  const byId = new Map(papers.map((paper) => [paper.id, paper]));
  const words = query.split(/\s+/).map(plain).filter(Boolean);
  const fits = ({ bundle: { student } }: Paper): boolean =>
    words.every((word) => plain(student.name + student.id).includes(word));
  const shown = order.flatMap((id) => byId.get(id) ?? []).filter(fits);
  // Until the marker chooses, the first that was ready stays, however the order changes.
  const first = useRef('');
  const paper = byId.get(chosen.id) ?? byId.get(first.current) ?? shown[0];
  if (paper && !paper.isWaiting) first.current = paper.id;

  const at = shown.findIndex((each) => each === paper);
  const go = (next: Paper | undefined): void => next && choose(next.id, true);
  const needsMarker = (each: Paper): boolean =>
    !['Final', 'Being checked'].includes(standingOf(items, each));
  useDeskKeys({
    j: () => go(shown[at + 1]),
    k: () => go(shown[at - 1]),
    n: () => go([...shown.slice(at + 1), ...shown.slice(0, at + 1)].find(needsMarker)),
    e: () => focusNextOpen(),
    '/': () => document.querySelector<HTMLElement>('.marking [type=search]')?.focus(),
  });

  return (
    <>
      {' '}
      <div class="marking hand-ins">
        <nav class="papers" aria-label="Papers">
          <input
            type="search"
            aria-label="Find a student"
            placeholder="Find a student"
            value={query}
            onInput={(event) => find(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || !shown[0]) return;
              event.preventDefault();
              event.currentTarget.blur();
              go(shown[0]);
              find('');
            }}
          />
          <Roll {...{ items, choose }} papers={shown} current={paper} />
          <p class="hint key-help">
            {Object.entries(KEY_HELP).map(([key, meaning]) => (
              <span>
                <kbd>{key}</kbd> {meaning}
              </span>
            ))}
          </p>
          <p class="hint" role="status">
            {saving.isBusy
              ? 'Saving…'
              : saving.unsaved.length > 0
                ? 'Not all is saved.'
                : 'All is saved.'}
          </p>
        </nav>
        {paper && (
          <PaperView
            key={paper.handIn}
            {...{ ...rest, items, paper, saving }}
            twins={papers.filter(
              (each) =>
                each !== paper && each.fingerprint && each.fingerprint === paper.fingerprint,
            )}
            takesFocus={chosen.isByKey}
          />
        )}
      </div>
      <UnsavedList {...{ saving, papers, choose }} current={paper} />
    </>
  );
}
