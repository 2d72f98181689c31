import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Square } from '@mazecast/shared/engine/grid';
import type { ReadBoard } from '@mazecast/shared/levels/board';
import type { Guide } from '../../sdk/index.js';
import { BoardText } from '../parts/board.js';
import type { Place } from './text-field.js';

/** Sizes of a square, in pixels. A board that has room for larger ones fills its box. */
const READABLE = 14;
const LARGEST = 96;
const ZOOM_STEP = 1.5;

interface Props {
  readonly board: ReadBoard;
  readonly guide: Guide;
  readonly caret: Place;
}

/** The board as it will be played. A large one scrolls to where the caret is. */
export function Preview({ board, guide, caret }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [least, setLeast] = useState(READABLE);
  const middle = useRef<{ x: number; y: number }>(undefined);
  const boxOf = () => frame.current?.firstElementChild;

  const zoom = (factor: number): void => {
    const box = boxOf();
    if (!box) return;
    middle.current = {
      x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
      y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
    };
    const size = (box.firstElementChild?.clientHeight ?? 0) / board.rows.length;
    const round = factor > 1 ? Math.ceil : Math.floor;
    setLeast(Math.min(LARGEST, round(size * factor)));
  };
  useLayoutEffect(() => {
    const [box, at] = [boxOf(), middle.current];
    if (!box || !at) return;
    box.scrollTo(
      at.x * box.scrollWidth - box.clientWidth / 2,
      at.y * box.scrollHeight - box.clientHeight / 2,
    );
  }, [least]);

  return (
    <>
      <div ref={frame} style={{ '--zoom': `${least}px` }}>
        <BoardText
          rows={board.rows}
          guide={guide}
          label={`Preview of ${board.file}`}
          focus={squareAt(board, caret)}
        />
      </div>
      <div class="row">
        <button aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button onClick={() => zoom(0)}>Whole board</button>
      </div>
    </>
  );
}

/** A header, a title or an indent lies between the text's corner and the board's. */
function squareAt({ locate }: ReadBoard, { line, column }: Place): Square {
  const corner = locate({ severity: 'warning', code: '', message: '', square: { row: 0, col: 0 } });
  return { row: line - corner.line, col: column - corner.column };
}
