import { useRef, useState } from 'preact/hooks';
import type { ClassControl, WatchedGame } from '../../../sdk/index.js';
import { useKeys } from '../../game/keys.js';
import { isSteering } from '../../lecture/steering.js';

/** A presenter's clicker sends the page keys. */
const STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  PageUp: -1,
  ArrowRight: 1,
  PageDown: 1,
};

interface Props {
  readonly game: WatchedGame;
  /** It never rejects. */
  readonly send: (control: ClassControl) => Promise<void>;
}

/** Rewinds the game for everybody. One request is under way at a time, so a drag sends only the turns at which it rests. */
export function Scrubber({ game, send }: Props) {
  const [dragged, setDragged] = useState<number>();
  const wanted = useRef<number | undefined>(undefined);
  const { rewound, question } = game.latest('lecture') ?? {};
  const newest = game.board.turn;
  // A slip of the hand must not throw the hall's answers away.
  const isLocked = newest === 0 || (question !== undefined && !question.result);

  const seek = async (turn: number): Promise<void> => {
    const isSending = wanted.current !== undefined;
    setDragged((wanted.current = Math.max(0, Math.min(newest, turn))));
    if (isSending) return;
    for (let sent = -1; sent !== wanted.current;) {
      sent = wanted.current;
      await send({ action: 'rewind', turn: sent });
      // The news comes over another connection, and the slider would jump back until it is here.
      const isThere = (): boolean =>
        sent !== wanted.current || game.latest('lecture')?.rewound?.turn === sent;
      await game.waitFor('lecture', isThere, { timeoutMs: 1000 }).catch(() => undefined);
    }
    setDragged((wanted.current = undefined));
  };
  const step = (turns: number): void => {
    const from = wanted.current ?? game.latest('lecture')?.rewound?.turn;
    if (from !== undefined || turns < 0) void seek((from ?? newest) + turns);
  };
  useKeys(({ key }) => {
    const turns = isLocked || isSteering(game) ? undefined : STEPS[key];
    if (turns) step(turns);
    return turns !== undefined;
  });
  return (
    <div class="rewind">
      <button aria-label="One turn back" class="step" disabled={isLocked} onClick={() => step(-1)}>
        ‹
      </button>
      <input
        type="range"
        aria-label="Rewind for everybody"
        max={newest || 1}
        value={dragged ?? rewound?.turn ?? (newest || 1)}
        disabled={isLocked}
        onInput={(event) => void seek(event.currentTarget.valueAsNumber)}
      />
      <button
        aria-label="One turn on"
        class="step"
        disabled={isLocked || !rewound}
        onClick={() => step(1)}
      >
        ›
      </button>
    </div>
  );
}
