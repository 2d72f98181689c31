import { percent } from '@mazecast/shared/odds/chance';
import type { Guide, Review } from '../../sdk/index.js';
import type { Playback } from './playback.js';

const MOST_LISTED = 30;

/** In points of chance. */
function points(chance: number): string {
  return Math.abs(chance * 100).toFixed(1);
}

export function ChanceChart({
  review,
  playback: { turn, lastTurn, seek },
}: {
  review: Review;
  playback: Playback;
}) {
  const across = (at: number): string => `${(100 * at) / lastTurn}%`;
  const line = review.chances
    .map((chance, at) => `${at},${(100 * (1 - chance)).toFixed(1)}`)
    .join(' ');
  const dots = [
    ...luckIn(review),
    ...costliest(review.mistakes).map((swing) => ({ ...swing, kind: 'mistake' })),
  ];
  if (lastTurn === 0) return null;
  return (
    <div class="chart">
      <svg
        viewBox={`0 0 ${lastTurn} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The chance to win, turn by turn"
      >
        <polygon points={`0,100 ${line} ${lastTurn},100`} />
        <polyline points={line} />
        <path d={`M${turn} 0v100`} />
      </svg>
      {dots.map(({ turn: at, kind }) => (
        <span
          class={kind}
          aria-hidden="true"
          style={{ left: across(at), bottom: `${100 * (review.chances[at] ?? 0)}%` }}
          onClick={() => seek(kind === 'mistake' ? at - 1 : at)}
        />
      ))}
    </div>
  );
}

function costliest<Swing extends { cost: number }>(swings: readonly Swing[]): Swing[] {
  return swings.toSorted((a, b) => b.cost - a.cost).slice(0, MOST_LISTED);
}

/** The largest swings of luck, both ways. */
function luckIn({ badLuck, goodLuck = [] }: Review) {
  const gains = goodLuck.map(({ turn, gain }) => ({ turn, cost: gain }));
  return [
    ...costliest(badLuck).map((swing) => ({ ...swing, kind: 'luck', text: 'Bad luck. −' })),
    ...costliest(gains).map((swing) => ({ ...swing, kind: 'good-luck', text: 'Good luck. +' })),
  ];
}

const nameOf = (guide: Guide, key: string): string =>
  guide.commands.find((command) => command.key === key)?.name ?? key;

/** Said on the position before a mistake, where the better move can be seen on the board. */
export function adviceAt(
  review: Review | undefined,
  turn: number,
  guide: Guide,
): string | undefined {
  const mistake = review?.mistakes.find((each) => each.turn === turn + 1);
  return (
    mistake &&
    `Best here: ${nameOf(guide, mistake.best)}. The player chose ${nameOf(guide, mistake.key)}, and gave away ${points(mistake.cost)} points.`
  );
}

export function ReviewCard({
  review,
  guide,
  playback,
}: {
  review: Review;
  guide: Guide;
  playback: Playback;
}) {
  const swings = [
    ...costliest(review.mistakes).map(({ turn, key, best, cost }) => ({
      turn,
      shown: turn - 1,
      kind: 'mistake',
      cost,
      text: `Mistake: ${nameOf(guide, key)}. Best was ${nameOf(guide, best)}. −`,
    })),
    ...luckIn(review).map((swing) => ({ ...swing, shown: swing.turn })),
  ].sort((a, b) => a.turn - b.turn);
  return (
    <section class="card review">
      <h2>Review</h2>
      <p>
        From {percent(review.chances[0] ?? 0)}, mistakes gave away <b>{points(review.givenAway)}</b>{' '}
        points, and luck {review.luck < 0 ? 'took' : 'brought'} <b>{points(review.luck)}</b>.
      </p>
      <ul class="moments">
        {swings.map(({ turn, shown, kind, cost, text }) => (
          <li>
            <button
              class="quiet"
              aria-current={shown === playback.turn}
              onClick={() => playback.show(shown)}
            >
              <span class={kind} /> <b>Turn {turn}</b> {text}
              {points(cost)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
