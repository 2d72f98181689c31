import type { ComponentChildren } from 'preact';
import { inPercent } from '@mazecast/shared/protocol/result-lines';
import type { Message } from '../../sdk/index.js';
import { Name } from '../parts/name.js';

export function Leaderboard({
  news,
  board,
  footer,
}: {
  news: Message<'class'>;
  board: Message<'leaderboard'> | undefined;
  footer?: string | undefined;
}) {
  if (!board || board.round !== news.round?.number) return null;
  return (
    <section class="card leaderboard">
      <h2>Round {board.round} leaderboard</h2>
      <ol tabIndex={0} aria-label="Ranking">
        {board.rows.map(({ rank, name, status, turns, progress }) => (
          <li>
            <b>{rank}</b> <Name text={name} />{' '}
            <span class={status === 'won' ? 'good' : 'hint'}>
              {status === 'won' ? `won in ${turns}` : `${inPercent(progress)}%`}
            </span>
          </li>
        ))}
      </ol>
      {board.rows.length === 0 && <p class="hint">Nobody has moved yet.</p>}
      {footer && <p class="hint">{footer}</p>}
    </section>
  );
}

export function describeRound({ round }: Message<'class'>): ComponentChildren {
  if (!round?.open) return round ? `Round ${round.number} is over. Free play.` : 'Free play.';
  const race = round.sharedSeed ? '. Same monsters for all; first attempts count.' : '.';
  return [`Round ${round.number}: `, <Name text={round.level} />, race];
}
