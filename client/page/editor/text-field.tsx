import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '@mazecast/shared/levels/problem';
import { unchangedEnds } from './text-change.js';
import type { Undoing } from './undoing.js';

export type Marked = Problem & { readonly severity: 'error' | 'warning' };

/** Both count from 1. The column counts characters, not UTF-16 units. */
export type Place = Pick<Problem, 'line' | 'column'>;

/** Where the caret is sent. A problem also takes the focus, and has its character selected. */
export type Pointer = Place & { readonly isProblem?: boolean };

interface Props {
  readonly label: string;
  readonly text: string;
  readonly problems: readonly Marked[];
  readonly pointer: Pointer | undefined;
  readonly undoing: Undoing;
  readonly change: (text: string, isTyping: boolean) => void;
  readonly moved: (caret: Place) => void;
}

function placeAt(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: Array.from(lines.at(-1) ?? '').length + 1 };
}

/** The end of what is different in `after`. */
export function placeOfChange(before: string, after: string): Place {
  return placeAt(after, after.length - unchangedEnds(before, after).tail);
}

function select(field: HTMLTextAreaElement, { line, column, isProblem }: Pointer): void {
  const lines = field.value.split('\n');
  const characters = Array.from(lines[line - 1] ?? '');
  const start = [...lines.slice(0, line - 1), characters.slice(0, column - 1).join('')].join(
    '\n',
  ).length;
  // The field is as large as its text, so the browser would scroll to the wrong part of it.
  if (isProblem) field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + ((isProblem && characters[column - 1]?.length) || 0));
}

/** A text area over a copy of its text, which carries the line numbers and the marks. */
export function TextField({ label, text, problems, pointer, undoing, change, moved }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const target = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!pointer || !field.current) return;
    select(field.current, pointer);
    target.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    moved(pointer);
  }, [pointer]);

  const noteCaret = ({ currentTarget: area }: { currentTarget: HTMLTextAreaElement }): void =>
    moved(placeAt(area.value, area.selectionStart));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // By position where the layout has no Latin letters.
    const letter = (/^\w$/.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
    if (letter !== 'z' && letter !== 'y') return;
    event.preventDefault();
    (letter === 'y' || event.shiftKey ? undoing.redo : undoing.undo)();
  };
  // The browser's menu, or a shake of the phone.
  const onBeforeInput = (event: InputEvent): void => {
    if (!event.inputType.startsWith('history')) return;
    event.preventDefault();
    (event.inputType === 'historyRedo' ? undoing.redo : undoing.undo)();
  };

  const lines = text.split('\n').map((line, index) => {
    const here = problems.filter((problem) => problem.line === index + 1);
    const pointedColumn = pointer?.line === index + 1 ? pointer.column : undefined;
    if (here.length === 0 && !pointedColumn) return <div>{line} </div>;
    const marked = Array.from(`${line} `, (character, at) => {
      const severity = here.find(({ column }) => column === at + 1)?.severity;
      const shown = severity ? (
        <mark class={severity === 'error' ? 'error' : 'caution'}>{character}</mark>
      ) : (
        character
      );
      const isTarget = Math.min(pointedColumn ?? 0, Array.from(line).length + 1) === at + 1;
      return isTarget ? <span ref={target}>{shown}</span> : shown;
    });
    return <div class={here.length > 0 ? 'flagged' : undefined}>{marked}</div>;
  });
  return (
    <div class="text-field">
      <div class="sheet">
        <div class="backdrop" aria-hidden="true" translate={false}>
          {lines}
        </div>
        <textarea
          ref={field}
          translate={false}
          aria-label={label}
          value={text}
          onInput={({ currentTarget: { value } }) =>
            change(value, Math.abs(value.length - text.length) === 1)
          }
          {...{ onKeyDown, onBeforeInput }}
          onKeyUp={noteCaret}
          onClick={noteCaret}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
        />
      </div>
    </div>
  );
}
