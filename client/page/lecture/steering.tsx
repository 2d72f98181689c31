import { useRef, useState } from 'preact/hooks';
import type { Board, WatchedGame } from '../../sdk/index.js';
import { useMoveKeys } from '../game/keys.js';
import { Pad } from '../game/pad.js';

/** More keys than this, pressed on a slow link, would be played blind. */
const MOST_WAITING = 3;

/** Whether this spectator has been handed the controls, and can use them just now. */
export function isSteering(game: WatchedGame): boolean {
  const { steerer, rewound, question } = game.latest('lecture') ?? {};
  const isHeld = rewound !== undefined || (question !== undefined && !question.result);
  return steerer !== undefined && steerer.viewer === game.viewer && !isHeld;
}

export function SteeringPad({ game }: { game: WatchedGame }) {
  const [refusal, setRefusal] = useState<{ text: string; board: Board }>();
  const waiting = useRef(0);
  const { guide } = game.joined;
  const canSteer = game.state === 'connected';
  const steer = (key: string): void => {
    if (waiting.current >= MOST_WAITING) return;
    waiting.current++;
    game
      .steer(key)
      .then((error) => error && setRefusal({ text: error.message, board: game.board }))
      // It fails only when the session has closed, which the view shows.
      .catch(() => undefined)
      .finally(() => waiting.current--);
  };
  useMoveKeys(guide, canSteer ? steer : undefined);
  return (
    <section class="steering" aria-label="Controls">
      <h2>You have the controls</h2>
      <Pad label="Moves" commands={guide.commands} disabled={!canSteer} press={steer} />
      <p class="refusal" role="status">
        {refusal?.board === game.board && refusal.text}
      </p>
    </section>
  );
}
