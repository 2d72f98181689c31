import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Session } from '../../sdk/index.js';
import { useLecture } from '../game/use-lecture.js';
import { closeDialogs } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { describeRound } from './leaderboard.js';
import { JoinAgain } from './student.js';

interface Own {
  /** The student's game, if they have one. */
  readonly gameId?: string;
  readonly isPaused?: boolean;
  readonly isReleased?: boolean;
}

/** What the instructor says and does, above the board. Any change takes the student there from wherever they are. */
export function useClassBanners(session: Session, { gameId, isPaused, isReleased }: Own = {}) {
  const [closed, close] = useState<number>();
  const [lit, news] = [session.latest('spotlight')?.game, session.latest('class')];
  const { hand, reply } = session.latest('standing') ?? {};
  const announcement = news?.announcement;
  const round = news?.round?.open && news.round.number;
  const lecture = useLecture(hand !== undefined || reply !== undefined);
  useAttention(
    [news?.paused, lit, round, news?.lesson, isReleased],
    [announcement?.number, reply?.number, hand && 'up'],
  );
  if (!news) return null;
  return (
    <div class="banners" aria-live="assertive">
      {!lit && (
        <p class="lesson-line">
          <b>
            <Name text={news.name} />
          </b>{' '}
          · {describeRound(news)}
        </p>
      )}
      {isReleased && (
        <p class="banner">
          The instructor has released your name. <JoinAgain code={news.class} />
        </p>
      )}
      {isPaused && <p class="banner pause">Paused by the instructor</p>}
      {lit && lit === gameId && <p class="banner">You are in the spotlight</p>}
      {lecture && <lecture.HandNews session={session} />}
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

/** Acts when one of `states` begins, changes or ends, and when one of `notes` comes. A note that goes needs no attention. */
function useAttention(states: readonly unknown[], notes: readonly unknown[]): void {
  const values = [...states, ...notes];
  const before = useRef(values);
  useLayoutEffect(() => {
    const isNews = values.some((value, index) => {
      const old = before.current[index];
      return value !== old && Boolean(index < states.length ? [value, old].some(Boolean) : value);
    });
    before.current = values;
    if (!isNews) return;
    closeDialogs();
    scrollTo(0, 0);
    // A wide screen scrolls its columns, and not the page.
    for (const column of document.querySelectorAll('.stage, .side')) column.scrollTo(0, 0);
  }, values);
}
