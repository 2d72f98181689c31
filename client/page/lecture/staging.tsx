import type { ComponentChildren } from 'preact';
import type { Square } from '@mazecast/shared/engine/grid';
import type { Board, GameSession, Message } from '../../sdk/index.js';
import type { StageProps } from '../game/stage.js';
import { Name } from '../parts/name.js';

/** On a larger board only every fifth line is numbered, or the numbers would run together. */
const MOST_NUMBERED = 40;

/** What the instructor has done to the board, as props for `Stage`. With `pick`, squares can be clicked. */
export function stagingOf(game: GameSession, pick?: (square: Square) => void): Partial<StageProps> {
  const lecture = game.latest('lecture');
  if (!lecture?.lit) return {};
  const { rewound, rings, numbers } = lecture;
  const view = rewound ?? game.board;
  const caption = captionOf(lecture, game.board);
  return {
    overlay: {
      hasMargin: numbers,
      focus: rings.at(-1),
      content: <Overlay {...{ view, rings, numbers, pick }} />,
    },
    ...(caption && { prompt: <p class="prompt caption">{caption}</p> }),
    ...(rewound && {
      view: { ...rewound, steered: game.board.steered },
      isRewound: true,
      actions: undefined,
    }),
  };
}

function captionOf(
  { rewound, question, steerer }: Message<'lecture'>,
  live: Board,
): ComponentChildren {
  if (rewound)
    return rewound.turn < live.turn
      ? `Rewound to turn ${rewound.turn} of ${live.turn}`
      : `Stopped at turn ${live.turn}`;
  if (question && !question.result)
    return question.seconds === undefined ? 'The hall is choosing' : 'The hall is steering';
  return (
    steerer && [
      steerer.name === undefined ? 'The instructor' : <Name text={steerer.name} />,
      ' has the controls',
    ]
  );
}

interface OverlayProps extends Pick<Message<'lecture'>, 'rings' | 'numbers'> {
  readonly view: Board;
  readonly pick: ((square: Square) => void) | undefined;
}

/** Its numbers are drawn by the style sheet, so that a copy of the board holds only the board. */
function Overlay({ view: { rows }, rings, numbers, pick }: OverlayProps) {
  const [height, width] = [rows.length, rows[0]?.length ?? 1];
  const step = Math.max(height, width) > MOST_NUMBERED ? 5 : 1;
  const numbered = (count: number): number[] =>
    numbers ? Array.from({ length: Math.ceil(count / step) }, (_, index) => index * step) : [];
  const click = (event: MouseEvent & { currentTarget: Element }): void => {
    const box = event.currentTarget.getBoundingClientRect();
    const row = Math.floor(((event.clientY - box.top) / box.height) * height);
    const col = Math.floor(((event.clientX - box.left) / box.width) * width);
    // The second click of a double click would take the ring away again.
    if (event.detail < 2 && row >= 0 && col >= 0) pick?.({ row, col });
  };
  return (
    <span class={pick ? 'overlay picking' : 'overlay'} onClick={pick && click}>
      {numbered(height).map((row) => (
        <i class="number" data-number={row} style={{ '--row': row, '--col': -1 }} />
      ))}
      {numbered(width).map((col) => (
        <i class="number" data-number={col} style={{ '--row': -1, '--col': col }} />
      ))}
      {rings
        .filter(({ row, col }) => row < height && col < width)
        .map(({ row, col }) => (
          <i key={`${row} ${col}`} class="ring" style={{ '--row': row, '--col': col }} />
        ))}
    </span>
  );
}
