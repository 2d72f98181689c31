import { useRef, useState } from 'preact/hooks';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Board, PlayedGame } from '../../sdk/index.js';

/** Keys pressed while the server is this slow would be played blind, long after. */
const STALLED_MS = 1000;

/** Sends the player's keys, and keeps the reason for a refusal until the board or the lecture changes. */
export function useMoving(game: PlayedGame) {
  const [refusal, setRefusal] = useState<{ text: string; board: Board; lecture: unknown }>();
  const [quitIn, setQuitIn] = useState<string>();
  const pending = useRef({ count: 0, progressAt: 0, pressedIn: '' }).current;
  const refuse = (text: string): void =>
    setRefusal({ text, board: game.board, lecture: game.latest('lecture') });

  const move = (key: string, isHeld = false): void => {
    if (game.board.status !== 'playing') return;
    // Quitting does not depend on the board, so it can wait for the server.
    const canWait = key === QUIT_COMMAND.key;
    if (game.state !== 'connected') {
      if (!canWait) return;
      setQuitIn(game.id);
    }
    // A key that has been held since an earlier game was not meant for this one.
    if (!isHeld) pending.pressedIn = game.id;
    if (pending.pressedIn !== game.id) return;
    // A held key repeats only as fast as the server answers, so nothing runs on after its release.
    if (isHeld && pending.count > 0) return;
    if (!canWait && pending.count > 0 && performance.now() - pending.progressAt > STALLED_MS) {
      const error = game.latest('error');
      return refuse(error?.code === 'store-away' ? error.message : 'Waiting for the server…');
    }
    if (pending.count++ === 0) pending.progressAt = performance.now();
    game
      .move(key)
      .then(
        (answer) =>
          answer.type === 'error' &&
          !['game-over', 'paused'].includes(answer.code) &&
          refuse(answer.message),
      )
      // A move fails only when the session has closed, which the view shows.
      .catch(() => undefined)
      .finally(() => {
        pending.count--;
        pending.progressAt = performance.now();
      });
  };

  const error = game.latest('error');
  const outage =
    pending.count > 0 && error?.code === 'store-away' && error.seq === game.board.seq + 1
      ? error.message
      : undefined;
  const waitingQuit =
    quitIn === game.id && game.board.status === 'playing'
      ? 'The game will be quit once the connection is back.'
      : undefined;
  const isCurrent = refusal?.board === game.board && refusal.lecture === game.latest('lecture');
  return {
    move,
    waitingQuit,
    refusal: outage ?? (isCurrent ? refusal.text : undefined),
  };
}
