import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PlayedGame } from '../../sdk/index.js';
import { closeDialogs } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { describeRound } from './leaderboard.js';
import { JoinAgain, spotlightFor } from './student.js';

/** What the instructor says and does, above the board. Anything new takes the student there from wherever they are. */
export function useClassBanners(game: PlayedGame, isReleased: boolean) {
  const [closed, close] = useState<number>();
  const [lit, news] = [game.latest('spotlight'), game.latest('class')];
  const isPaused = game.latest('paused')?.paused === true && game.board.status === 'playing';
  const announcement = news?.announcement;
  const round = news?.round?.open && news.round.number;
  useAttention([news?.paused, lit?.game, announcement?.number, round, news?.lesson, isReleased]);
  if (game.joined.class === undefined) return null;
  return (
    <div class="banners" aria-live="assertive">
      {news && (
        <p class="lesson-line">
          <b>
            <Name text={news.name} />
          </b>{' '}
          · {describeRound(news)}
        </p>
      )}
      {isReleased && (
        <p class="banner">
          The instructor has released your name. <JoinAgain code={game.joined.class} />
        </p>
      )}
      {isPaused && <p class="banner pause">Paused by the instructor</p>}
      {lit?.game && (
        <p class="banner">
          {spotlightFor(game)
            ? ['Spotlight on ', <Name text={lit.name} />]
            : 'You are in the spotlight'}
        </p>
      )}
      {announcement && announcement.number !== closed && (
        <div
          class={announcement.text.length > 80 ? 'banner announcement long' : 'banner announcement'}
        >
          <p tabIndex={0} dir="auto">
            {announcement.text}
          </p>
          <button
            class="quiet"
            aria-label="Close the announcement"
            onClick={() => close(announcement.number)}
          >
            ✕
          </button>
        </div>
      )}
    </div>
  );
}

/** Acts when one of the values changes to something that is set. */
function useAttention(values: readonly unknown[]): void {
  const before = useRef(values);
  useLayoutEffect(() => {
    const isNews = values.some((value, index) => value && value !== before.current[index]);
    before.current = values;
    if (!isNews) return;
    closeDialogs();
    scrollTo(0, 0);
  }, [...values]);
}
