import { useState } from 'preact/hooks';
import { describeMark } from '@mazecast/shared/marking/mark';
import type { Paper } from '../../sdk/index.js';
import type { Game, Pass } from '../hand-in/loading.js';
import { SourceViewer } from '../hand-in/source.js';
import { usePlaying } from '../hand-in/playing.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useAction, useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import { useDeskKeys } from './keys.js';
import { markOn, type Items } from './papers.js';
import { Screenshots } from './pictures.js';
import type { Saving } from './saving.js';
import { Sheet } from './sheet.js';

interface Props {
  readonly pass: Pass;
  readonly game: Game;
  readonly items: Items;
  readonly paper: Paper;
  /** Those with the same source. */
  readonly twins: readonly Paper[];
  readonly saving: Saving;
  readonly takesFocus: boolean;
  readonly refresh: () => void;
}

/** All that there is of one student. */
export function PaperView({ pass, twins, refresh, ...rest }: Props) {
  const { game, items, paper } = rest;
  const { handIn, bundle, checkedAt } = paper;
  const { value, failure } = useLoaded(
    async (signal) => {
      const options = { signal, timeoutMs: 60_000 };
      const [{ report }, { files }] = await Promise.all([
        api.handInDetail(pass.code, pass.key, handIn, options),
        api.handInSource(pass.code, pass.key, handIn, options),
      ]);
      return { report, files };
    },
    [handIn, checkedAt, paper.isWaiting],
  );
  const { play, terminal } = usePlaying(pass);
  const running = useAction();
  const [showsFiles, setShowsFiles] = useState(false);
  const { guide, ruleset } = game;
  useDeskKeys({
    p: () => play({ handIn, guide }),
    c: () => document.querySelector<HTMLElement>('.sheet textarea')?.focus(),
  });
  const runAgain = (): void =>
    running.run(() =>
      api.runPapersAgain(pass.code, pass.key, { ruleset, paper: paper.id }).then(refresh),
    );
  const mark = markOn(items, paper);

  return (
    <>
      <div class="column" role="region" aria-label="Rubric" tabIndex={0}>
        <header class="card">
          <div class="row spread">
            <h2>
              <Name text={bundle.student.name} /> <small class="hint">({bundle.student.id})</small>{' '}
              {bundle.student.late && <span class="badge behind">Late</span>}
            </h2>
            <p class="row">
              <button class="primary" onClick={() => play({ handIn, guide })}>
                Play it
              </button>
              <button disabled={paper.isWaiting} onClick={runAgain}>
                Run again
              </button>
            </p>
          </div>
          <p class={mark.isFinal && !paper.isWaiting ? 'standing good' : 'standing'} role="status">
            {paper.isWaiting
              ? 'It waits for the referee.'
              : `${mark.isFinal ? 'Final' : 'Not final'}: ${describeMark(mark)}.`}
          </p>
        </header>
        <section class="card">
          <Problem failure={failure ?? running.failure} />
          {bundle.doubt && <p class="warning">{bundle.doubt}</p>}
          {twins.length > 0 && (
            <p class="warning">
              The same source came from{' '}
              {twins
                .slice(0, 10)
                .map(({ bundle: { student } }) => `${student.name} (${student.id})`)
                .join(', ')}
              {twins.length > 10 && ', and more'}.
            </p>
          )}
          {checkedAt !== undefined && (
            <Sheet
              {...rest}
              report={value?.report}
              source={value?.files}
              showMe={(rule, keys) => play({ handIn, guide, rule, keys })}
            />
          )}
        </section>
      </div>
      <div class="column" role="region" aria-label="Their work" tabIndex={0}>
        {terminal}
        <section class="card">
          <SourceViewer files={value?.files} />
          <details onToggle={(event) => setShowsFiles(event.currentTarget.open)}>
            <summary>What they handed in</summary>
            {showsFiles &&
              bundle.files.map(({ path, why }) => (
                <p class="hint">
                  <Name text={path} />
                  {why && `: left out, as ${why}`}
                </p>
              ))}
          </details>
        </section>
        {paper.pictures > 0 && <Screenshots {...{ pass, paper }} />}
      </div>
    </>
  );
}
