import { findRuleset } from '@mazecast/shared/games/rulesets';
import { fileNameOf } from '@mazecast/shared/levels/file-names';
import type { Draft } from '../memory.js';
import { Name } from '../parts/name.js';
import { STARTERS } from './draft.js';
import type { Marked } from './text-field.js';

interface SourceProps {
  readonly replace: (draft: Draft) => void;
  readonly open: (files: File[]) => void;
}

export function Sources({ replace, open }: SourceProps) {
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) open([...input.files]);
    input.value = '';
  };
  return (
    <div class="row">
      <label class="button">
        Open files <input class="unseen" type="file" multiple onChange={chosen} />
      </label>
      <label class="button">
        Open a folder{' '}
        <input class="unseen" type="file" {...{ webkitdirectory: true }} onChange={chosen} />
      </label>
      {STARTERS.map(({ noun, draft }) => (
        <button onClick={() => replace(draft)}>New {noun}</button>
      ))}
      <span class="hint">or drop files here</span>
    </div>
  );
}

interface TabProps {
  readonly files: Draft['files'];
  readonly current: number;
  readonly ruleset: string | null;
  readonly problems: readonly Marked[];
  readonly show: (index: number) => void;
  readonly change: (files: Draft['files']) => void;
  readonly remove: () => void;
}

export function FileTabs({ files, current, ruleset, problems, show, change, remove }: TabProps) {
  const { format, starter } = findRuleset(ruleset ?? '') ?? {};
  const addFloor = (): void => {
    if (!format) return;
    // A lone file may have any name, but floors are found by theirs.
    const named =
      files.length === 1 ? files.map((file) => ({ ...file, name: fileNameOf(format, 1) })) : files;
    const taken = named.map(({ name }) => Number(/\d+/.exec(name)?.[0]));
    let floor = 1;
    while (taken.includes(floor)) floor++;
    change(
      named.toSpliced(floor - 1, 0, {
        name: fileNameOf(format, floor),
        content: starter?.addedFloor ?? '',
      }),
    );
    show(floor - 1);
  };
  return (
    <div class="row tabs">
      {files.map(({ name }, index) => (
        <button aria-pressed={index === current} onClick={() => show(index)}>
          <Name text={name} />
          {problems.some(({ file, severity }) => file === name && severity === 'error') && (
            <span class="bad"> (errors)</span>
          )}
        </button>
      ))}
      {format?.hasFloors && (
        <button class="quiet" onClick={addFloor}>
          Add a floor
        </button>
      )}
      {files.length > 1 && (
        <button class="quiet" onClick={remove}>
          Remove this file
        </button>
      )}
    </div>
  );
}
