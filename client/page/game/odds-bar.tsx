import { useEffect, useState } from 'preact/hooks';
import { percent } from '@mazecast/shared/odds/chance';
import type { Message, PlayedGame } from '../../sdk/index.js';
import { recall, remember } from '../memory.js';

const EXCUSES = {
  solving: 'Working out the odds…',
  'too-large': 'This maze is too large for exact odds.',
};

export type OddsReading = Pick<Message<'odds'>, 'chance' | 'reason'> & {
  /** It is of another turn than the one shown. */
  readonly isStale?: boolean;
};

export function OddsBar({ odds }: { odds: OddsReading | undefined }) {
  if (!odds || odds.reason === 'hidden') return null;
  const { chance, reason = 'solving' } = odds;
  if (odds.isStale) return <p class="odds" />;
  if (chance === null) return <p class="odds hint">{EXCUSES[reason]}</p>;
  return (
    <p class="odds">
      <span>Best chance to win</span>
      <Gauge chance={chance} />
      <b>{percent(chance)}</b>
    </p>
  );
}

export function Gauge({ chance }: { chance: number }) {
  return (
    <span class="gauge" title={`Best chance to win: ${percent(chance)}`}>
      <span style={{ width: `${chance * 100}%` }} />
    </span>
  );
}

/** The player's own choice, where the game has odds and its class allows them. */
export function useOwnOdds(game: PlayedGame) {
  const [wanted, setWanted] = useState(recall('odds') ?? false);
  const { joined } = game;
  const isOffered =
    joined.hasOdds && (joined.class === undefined || game.latest('class')?.odds === 'everyone');
  const isShown = isOffered && wanted;
  // The server forgets the choice with the connection, so each `joined` repeats it.
  useEffect(() => {
    if (isShown) game.showOdds(true).catch(() => undefined);
  }, [isShown, joined]);
  const toggle = (): void => {
    remember('odds', !wanted);
    setWanted(!wanted);
  };
  const control = isOffered && (
    <label>
      <input type="checkbox" checked={wanted} onChange={toggle} /> Show my chance to win
    </label>
  );
  return { odds: isShown ? game.latest('odds') : undefined, control };
}
