import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { findRuleset } from '@mazecast/shared/games/rulesets';
import { describeReport } from '@mazecast/shared/levels/report';
import { recall, remember } from '../memory.js';
import type { Draft } from '../memory.js';
import { BoardText, Legend } from '../parts/board.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { showAddress } from '../router.js';
import { api, useAction, useLoaded } from '../server.js';
import { useCheck } from './checking.js';
import { draftFrom, draftFromDrop, STARTERS, withText } from './draft.js';
import { FileTabs, Sources } from './file-bar.js';
import { Finishing } from './finishing.js';
import { selectProblem, TextField } from './text-field.js';
import type { Marked } from './text-field.js';

/** With an id it opens a shared level; without, this browser's last draft. */
export function EditorView({ id }: { id: string }) {
  const { value, failure } = useLoaded(
    async (signal) =>
      id === ''
        ? (recall('draft') ?? STARTERS[0]?.draft)
        : api.level(decodeURIComponent(id), { signal }),
    [id],
  );
  return value ? (
    <Editor opened={{ name: value.name, files: value.files }} isShared={id !== ''} />
  ) : (
    <Waiting problem={failure?.message} />
  );
}

function Editor({ opened, isShared }: { opened: Draft; isShared: boolean }) {
  const [draft, setDraft] = useState(opened);
  const [previous, setPrevious] = useState<Draft>();
  const [shown, setShown] = useState(0);
  const [pointedAt, pointAt] = useState<Marked>();
  const field = useRef<HTMLTextAreaElement>(null);
  const opening = useAction();
  const { reading, report, problems } = useCheck(draft);
  const { files } = draft;
  const current = Math.min(shown, files.length - 1);
  const { name, content } = files[current] ?? { name: '', content: '' };

  const edit = (next: Draft): void => {
    setDraft(next);
    remember('draft', next);
    showAddress('level');
  };
  const replace = (next: Draft): void => {
    setPrevious(draft);
    setShown(0);
    edit(next);
  };
  useFileDrop((transfer) => opening.run(async () => replace(await draftFromDrop(transfer))));
  useLayoutEffect(() => {
    if (pointedAt && field.current) selectProblem(field.current, pointedAt);
  }, [pointedAt]);
  const goTo = (problem: Marked): void => {
    setShown(
      Math.max(
        0,
        files.findIndex((file) => file.name === problem.file),
      ),
    );
    pointAt({ ...problem });
  };

  const guide = findRuleset(reading.ruleset ?? '')?.guide;
  const rows = reading.boards.find((board) => board?.file === name)?.rows;
  const verdict = reading.level
    ? report
      ? `${report.winnable === null ? 'It is' : 'This level'} ${describeReport(report)}.`
      : 'Searching…'
    : 'Fix the errors to play.';
  return (
    <Page title="Level editor" layout="editor">
      <section class="side" aria-label="Files">
        <Sources
          replace={replace}
          open={(chosen) => opening.run(async () => replace(await draftFrom(chosen, undefined)))}
        />
        <Problem failure={opening.failure} />
        <FileTabs
          {...{ files, current, problems }}
          ruleset={reading.ruleset}
          show={setShown}
          change={(changed) => edit({ ...draft, files: changed })}
          remove={() => replace({ ...draft, files: files.toSpliced(current, 1) })}
        />
        <TextField
          label={`Text of ${name}`}
          text={content}
          problems={problems.filter(({ file }) => file === name)}
          field={field}
          change={(text) => edit(withText(draft, current, text))}
        />
        <Problems problems={problems} goTo={goTo} />
        {previous && (
          <button class="quiet" onClick={() => replace(previous)}>
            Bring back what was here before ({previous.name})
          </button>
        )}
      </section>
      <section class={isShared ? 'side first' : 'side'} aria-label="Preview">
        <div class="card preview">
          {guide && rows && <BoardText rows={rows} guide={guide} label={`Preview of ${name}`} />}
          {guide && <Legend guide={guide} />}
          <p role="status">{verdict}</p>
        </div>
        <Finishing
          draft={draft}
          isSound={reading.level !== undefined}
          rename={(title) => edit({ ...draft, name: title })}
        />
      </section>
    </Page>
  );
}

function Problems({
  problems,
  goTo,
}: {
  problems: readonly Marked[];
  goTo: (problem: Marked) => void;
}) {
  return (
    <ul class="problems" aria-label="Problems">
      {problems.map((problem) => (
        <li>
          <button class="quiet" onClick={() => goTo(problem)}>
            <b
              class={problem.severity}
            >{`${problem.file}:${problem.line}:${problem.column} ${problem.severity}`}</b>{' '}
            {problem.message} <span class="hint">{problem.fix}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The whole window takes the drop: a near miss would make the browser leave the page for the file. */
function useFileDrop(dropped: (transfer: DataTransfer) => void): void {
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') dropped(event.dataTransfer);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, [dropped]);
}
