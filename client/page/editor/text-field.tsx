import type { RefObject } from 'preact';
import type { Problem } from '@mazecast/shared/levels/problem';

export type Marked = Problem & { readonly severity: 'error' | 'warning' };

interface Props {
  readonly label: string;
  readonly text: string;
  readonly problems: readonly Marked[];
  readonly field: RefObject<HTMLTextAreaElement | null>;
  readonly change: (text: string) => void;
}

/** Selects the character that a problem points at. Its column counts characters, not UTF-16 units. */
export function selectProblem(field: HTMLTextAreaElement, { line, column }: Problem): void {
  const lines = field.value.split('\n');
  const characters = Array.from(lines[line - 1] ?? '');
  const start = [...lines.slice(0, line - 1), characters.slice(0, column - 1).join('')].join(
    '\n',
  ).length;
  field.focus();
  field.setSelectionRange(start, start + (characters[column - 1]?.length ?? 0));
}

/** A text area over a copy of its text, which carries the line numbers and the marks. */
export function TextField({ label, text, problems, field, change }: Props) {
  const lines = text.split('\n').map((line, index) => {
    const here = problems.filter((problem) => problem.line === index + 1);
    if (here.length === 0) return <div>{line} </div>;
    const marked = Array.from(`${line} `, (character, at) => {
      const problem = here.find(({ column }) => column === at + 1);
      return problem ? <mark class={problem.severity}>{character}</mark> : character;
    });
    return <div class="flagged">{marked}</div>;
  });
  return (
    <div class="text-field">
      <div class="sheet">
        <div class="backdrop" aria-hidden="true">
          {lines}
        </div>
        <textarea
          ref={field}
          translate={false}
          aria-label={label}
          value={text}
          onInput={(event) => change(event.currentTarget.value)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
        />
      </div>
    </div>
  );
}
