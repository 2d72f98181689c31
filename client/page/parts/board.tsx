import { Component, type ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Square } from '@mazecast/shared/engine/grid';
import type { Guide } from '../../sdk/index.js';

interface RowProps {
  readonly text: string;
  readonly guide: Guide;
  /** The column to mark. */
  readonly marked: number | undefined;
}

/** Most rows stay the same from turn to turn, which is what keeps a wall of boards smooth. */
class Row extends Component<RowProps> {
  override shouldComponentUpdate({ text, guide, marked }: RowProps): boolean {
    const { props } = this;
    return text !== props.text || guide.title !== props.guide.title || marked !== props.marked;
  }

  render({ text, guide, marked }: RowProps) {
    const runs: { kind: string; text: string }[] = [];
    for (const [col, symbol] of Array.from(text).entries()) {
      const kind = guide.tiles.find(({ symbols }) => symbols.includes(symbol))?.kind ?? 'floor';
      const last = runs.at(-1);
      if (col === marked) runs.push({ kind: `${kind} marked`, text: symbol });
      else if (last?.kind === kind && (kind === 'wall' || kind === 'floor')) last.text += symbol;
      else runs.push({ kind, text: symbol });
    }
    const spans = runs.map((run) => (
      <span class={`tile ${run.kind}`} style={{ '--span': run.text.length }}>
        {run.text}
      </span>
    ));
    return [spans, '\n'];
  }
}

/** What is drawn over a board. */
export interface Overlay {
  readonly content: ComponentChildren;
  /** Leaves one square free above the board and to its left. */
  readonly hasMargin: boolean;
  /** Kept in view in place of the board's own. */
  readonly focus: Square | undefined;
}

interface BoardProps {
  readonly rows: readonly string[];
  readonly guide: Guide;
  readonly label: string;
  /** With it, squares stay large enough to read, and a huge board scrolls to keep this one in view. */
  readonly focus?: Square;
  /** Where a rule has broken. Each row shows one. */
  readonly marks?: readonly (Square | undefined)[];
  readonly overlay?: Overlay | undefined;
}

/** The board as real text, in square cells, as large as its box allows. */
export function BoardText({ rows, guide, label, marks, overlay, ...props }: BoardProps) {
  const focus = overlay?.focus ?? props.focus;
  const box = useRef<HTMLDivElement>(null);
  const cols = rows[0]?.length ?? 1;
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !focus) return;
    const left = ((focus.col + 0.5) / cols) * element.scrollWidth - element.clientWidth / 2;
    element.scrollTo(
      left,
      ((focus.row + 0.5) / rows.length) * element.scrollHeight - element.clientHeight / 2,
    );
  }, [focus?.row, focus?.col, cols]);
  return (
    <div
      ref={box}
      class={focus ? 'board-box scrolling' : 'board-box'}
      role="img"
      aria-label={label}
      tabIndex={focus && 0}
    >
      <pre
        class="board"
        translate={false}
        style={{ '--rows': rows.length, '--cols': cols, '--margin': overlay?.hasMargin ? 1 : 0 }}
      >
        {rows.map((text, row) => (
          <Row text={text} guide={guide} marked={marks?.find((mark) => mark?.row === row)?.col} />
        ))}
        {overlay?.content}
      </pre>
    </div>
  );
}

export function Legend({ guide }: { guide: Guide }) {
  return (
    <ul class="legend" aria-label="Legend">
      {guide.tiles.map(({ symbols, name, kind }) => (
        <li>
          <span class={`swatch ${kind}`} translate={false}>
            {symbols}
          </span>{' '}
          {name}
        </li>
      ))}
    </ul>
  );
}
