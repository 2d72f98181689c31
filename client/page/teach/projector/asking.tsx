import type { ClassControl, WatchedGame } from '../../../sdk/index.js';
import { useKeys } from '../../game/keys.js';
import { moveName } from '../../lecture/question.js';

interface Props {
  readonly game: WatchedGame;
  readonly control: (control: ClassControl) => void;
  /** For a control that makes a move. */
  readonly steer: (control: ClassControl) => void;
}

/** The next step of a question. It stays one button, so that Enter leads from asking to revealing to playing. */
export function Asking({ game, control, steer }: Props) {
  const { rewound, question } = game.latest('lecture') ?? {};
  const { result } = question ?? {};
  const canPlay = question?.turn === game.board.turn && !game.joined.cast;
  const most = Math.max(1, ...(result ?? []).map(({ votes }) => votes));
  const favourites = (canPlay ? (result ?? []) : []).filter(({ votes }) => votes === most);
  const steps = [
    ...favourites.map(({ key }) => ({
      label: `Play ${moveName(game, key)}`,
      run: () => steer({ action: 'play-answer', key }),
    })),
    question && !result
      ? {
          label: question.seconds === undefined ? 'Reveal' : 'Stop and reveal',
          run: () => control({ action: 'reveal' }),
        }
      : { label: result ? 'Ask again' : 'Ask the hall', run: () => control({ action: 'ask' }) },
  ];
  const isOver = (rewound ?? game.board).status !== 'playing';
  useKeys(({ key, repeat, target }) => {
    const isForStep =
      key === 'Enter' && !(target instanceof Element && target.closest('a, button:enabled'));
    if (isForStep && !repeat && !isOver) steps[0]?.run();
    return isForStep;
  });
  return (
    <>
      {steps.map(({ label, run }, index) => (
        <button
          class={index < Math.max(1, favourites.length) ? 'primary' : undefined}
          disabled={isOver}
          onClick={run}
        >
          {label}
        </button>
      ))}
    </>
  );
}
