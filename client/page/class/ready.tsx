import { useState } from 'preact/hooks';
import type { PlayedGame } from '../../sdk/index.js';

/**
 * Only the first attempt of a fair race counts, and it begins while the student may still be pressing keys
 * for another game. Gives the button that they must press first, or nothing once they may move.
 * It does not take the focus, because Enter may be one of those keys.
 */
export function useReadyStep(game: PlayedGame) {
  const [readyFor, setReady] = useState<number>();
  const { board, joined } = game;
  const news = game.latest('class');
  const number = joined.round;
  if (!number || number === readyFor || board.turn > 0 || board.status !== 'playing')
    return undefined;
  // The news of the round can come a moment after its game.
  if (news?.round?.number === number && !news.round.sharedSeed) return undefined;
  return (
    <>
      <p>A fair race: only your first attempt counts.</p>
      <button class="primary" onClick={() => setReady(number)}>
        I'm ready
      </button>
    </>
  );
}
