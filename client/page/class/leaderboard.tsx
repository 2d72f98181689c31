import type { Message } from '../../sdk/index.js';

export function Leaderboard({
  board,
  footer,
}: {
  board: Message<'leaderboard'> | undefined;
  footer?: string | undefined;
}) {
  if (!board) return null;
  return (
    <section class="card leaderboard">
      <h2>Round {board.round} leaderboard</h2>
      <ol tabIndex={0} aria-label="Ranking">
        {board.rows.map(({ rank, name, status, turns, progress }) => (
          <li>
            <b>{rank}</b> <bdi>{name}</bdi>{' '}
            <span class={status === 'won' ? 'good' : 'hint'}>
              {status === 'won' ? `won in ${turns}` : `${Math.floor(progress * 100)}%`}
            </span>
          </li>
        ))}
      </ol>
      {footer && <p class="hint">{footer}</p>}
    </section>
  );
}

export function describeRound({ round }: Message<'class'>): string {
  if (!round?.open) return round ? `Round ${round.number} is over. Free play.` : 'Free play.';
  return `Round ${round.number}: ${round.level}${round.sharedSeed ? '. Same monsters for all; first attempts count' : ''}.`;
}
