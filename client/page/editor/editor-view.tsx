import { useState } from 'preact/hooks';
import { describeReport } from '@mazecast/shared/levels/report';
import { gameSet } from '../games.js';
import { Legend } from '../parts/board.js';
import { Name } from '../parts/name.js';
import { Page, StorageWarning, Waiting } from '../parts/page.js';
import { showAddress } from '../router.js';
import { useLoaded } from '../server.js';
import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/editor.css' with { type: 'text' };
import { useCheck } from './checking.js';
import { followClass } from './class-course.js';
import { FileBar } from './file-bar.js';
import { levelAt } from './finding.js';
import { Finishing } from './finishing.js';
import { namedAsFloors, renumbered, withFloors, withText } from './floors.js';
import { addressOf, keepAside, keptLevel, type Files } from './library.js';
import { NameField } from './name-field.js';
import { Preview } from './preview.js';
import { useSaving, type OpenLevel } from './saving.js';
import { Sources } from './sources.js';
import { replacesMuch } from './text-change.js';
import { placeOfChange, TextField, type Marked, type Place, type Pointer } from './text-field.js';
import { useUndo, type Version } from './undoing.js';

addStyles(styles);

export function EditorView({ id }: { id: string }) {
  const { value, failure } = useLoaded(
    async (signal) => {
      const className = await followClass(signal);
      const level = await levelAt(id, new URLSearchParams(location.search), signal);
      // A reload must come back to this level, whichever one another tab has worked on since.
      const kept = keptLevel(level.key);
      if (kept && !signal.aborted) showAddress(addressOf(kept));
      return { level, className };
    },
    [id],
  );
  return value ? (
    <Editor opened={value.level} className={value.className} isShared={id !== ''} />
  ) : (
    <Waiting problem={failure?.message}>
      <a class="button" href="level">
        Open the editor
      </a>
    </Waiting>
  );
}

function Editor({
  opened,
  className,
  isShared,
}: {
  opened: OpenLevel;
  className: string | undefined;
  isShared: boolean;
}) {
  const saving = useSaving(opened);
  const { level } = saving;
  const { files } = level;
  const [shown, setShown] = useState(0);
  const [pointer, point] = useState<Pointer>();
  const [caret, setCaret] = useState<Place>({ line: 1, column: 1 });
  const { reading, report, problems } = useCheck(level);
  const ruleset = gameSet.findForLevels(reading.ruleset);
  const { name, content } = files[shown] ?? { name: '', content: '' };

  const apply = (next: Version): void => {
    saving.setFiles(next.files);
    setShown(next.shown);
  };
  const undoing = useUndo((next) => {
    apply(next);
    point(placeOfChange(files[next.shown]?.content ?? '', next.files[next.shown]?.content ?? ''));
  });
  const change = (after: Version, isTyping = false): void => {
    undoing.record({ before: { files, shown }, after }, isTyping);
    apply(after);
  };
  const changeText = (text: string, isTyping: boolean): void => {
    if (level.key !== undefined && replacesMuch(content, text))
      keepAside({ name: `${level.name}, before ${name} was written over`, files });
    change({ files: withText(files, shown, text), shown }, isTyping);
  };
  const removeFloor = (): void => {
    keepAside({ name: `${level.name}, with ${name}`, files });
    change({
      files: renumbered(files.toSpliced(shown, 1)),
      shown: Math.min(shown, files.length - 2),
    });
  };
  const putFloors = (floors: Files): void => {
    const next = withFloors(ruleset ? namedAsFloors(files, ruleset.format) : files, floors);
    if (next.length < files.length + floors.length)
      keepAside({ name: `${level.name}, before ${floors[0]?.name ?? ''} was opened`, files });
    change({ files: next, shown: next.findIndex((file) => floors.includes(file)) });
  };
  const goTo = ({ file, line, column }: Marked): void => {
    const index = files.findIndex((each) => each.name === file);
    if (index >= 0) setShown(index);
    point({ line, column, isProblem: true });
  };

  const board = reading.boards.find((each) => each?.file === name);
  const verdict = reading.level
    ? report
      ? `${report.winnable === null ? 'It is' : 'This level'} ${describeReport(report)}.`
      : 'Searching…'
    : 'Fix the errors to play.';
  return (
    <Page title="Level editor" layout="editor">
      <Sources
        level={level}
        changed={saving.refresh}
        putFloors={ruleset?.format.hasFloors ? putFloors : undefined}
      />
      <section class="side" aria-label="Files">
        <NameField level={level} isGone={saving.isGone} rename={saving.rename} />
        <StorageWarning loses="the levels that you have not downloaded" />
        {saving.hasSplit && (
          <p class="warning" role="status">
            Another tab has changed this level. Both versions are kept, and the one here is now{' '}
            <Name text={level.name} />.
          </p>
        )}
        <FileBar
          {...{ files, shown, ruleset, problems, change }}
          show={setShown}
          remove={removeFloor}
        />
        <TextField
          label={`Text of ${name}`}
          text={content}
          problems={problems.filter(({ file }) => file === name)}
          {...{ pointer, undoing }}
          change={changeText}
          moved={setCaret}
        />
        <div class="row">
          <button disabled={!undoing.canUndo} onClick={undoing.undo}>
            Undo
          </button>
          <button disabled={!undoing.canRedo} onClick={undoing.redo}>
            Redo
          </button>
        </div>
        <Problems problems={problems} goTo={goTo} />
      </section>
      <section class={isShared ? 'side first' : 'side'} aria-label="Preview">
        <div class="card preview">
          {ruleset && board && <Preview board={board} guide={ruleset.guide} caret={caret} />}
          {ruleset && <Legend guide={ruleset.guide} />}
          <p role="status">{verdict}</p>
          {className && (
            <p class="hint">
              The editor has the rules and letters of <Name text={className} />.
            </p>
          )}
        </div>
        <Finishing saving={saving} isSound={reading.level !== undefined} />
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
            <b class={problem.severity === 'error' ? 'error' : 'caution'}>
              <Name text={`${problem.file}:${problem.line}:${problem.column}`} /> {problem.severity}
            </b>{' '}
            {problem.message} <span class="hint">{problem.fix}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
