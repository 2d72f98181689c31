import { useEffect, useState } from 'preact/hooks';
import { REACTIONS } from '@mazecast/shared/protocol/constants';
import type { Board, GameSession, PlayedGame, WatchedGame } from '../../sdk/index.js';
import { useMoveKeys } from './keys.js';
import { Pad } from './pad.js';

const SIGNS: Partial<Record<string, string>> = { clap: '👏', wow: '😮', laugh: '😂', heart: '❤️' };
const MOST_BURSTS = 12;

/** A tally holds only for the turn that it names. */
export function votesFor(game: GameSession, key: string): number {
  const audience = game.latest('audience');
  const shown = game.latest('lecture')?.rewound ?? game.board;
  return (audience?.turn === shown.turn && audience.votes[key]) || 0;
}

/** Reactions rise beside the board and fade. */
export function Reactions({ game }: { game: GameSession }) {
  const [bursts, setBursts] = useState<{ id: number; text: string }[]>([]);
  useEffect(() => {
    let id = 0;
    return game.on('audience', ({ reactions }) => {
      const fresh = Object.entries(reactions).map(([name, count]) => ({
        id: id++,
        text: `${SIGNS[name] ?? ''}${count > 1 ? count : ''}`,
      }));
      if (fresh.length > 0) setBursts((shown) => [...shown, ...fresh].slice(-MOST_BURSTS));
    });
  }, [game]);
  return (
    <div class="reactions" aria-hidden="true">
      {bursts.map(({ id, text }) => (
        <span key={id} style={{ right: `${(id % 4) * 1.5}em` }}>
          {text}
        </span>
      ))}
    </div>
  );
}

interface VoteProps {
  readonly game: WatchedGame;
  readonly isRewound: boolean;
  /** Given where only some keys take votes. */
  readonly allowed?: readonly string[] | undefined;
}

export function VoteCard({ game, isRewound, allowed }: VoteProps) {
  const { board, joined } = game;
  const [chosen, setChosen] = useState<{ key: string; board: Board }>();
  const isOpen = game.latest('audience')?.open ?? true;
  const canVote = isOpen && !isRewound && board.status === 'playing' && game.state === 'connected';
  // A lost vote is not worth a message: the tally shows what counted.
  const vote = (key: string): void => {
    if (allowed?.includes(key) === false) return;
    setChosen({ key, board });
    game.vote(key).catch(() => undefined);
  };
  useMoveKeys(joined.guide, canVote ? vote : undefined);
  if (!isOpen)
    return joined.cast ? null : (
      <p class="card hint">Votes and reactions are turned off in this game.</p>
    );
  return (
    <section class="suggest" aria-label="Audience">
      <h2>Vote for the next move</h2>
      <Pad
        label="Vote for the next move"
        chosen={chosen?.board === board ? chosen.key : null}
        commands={joined.guide.commands}
        allowed={allowed}
        disabled={!canVote}
        press={vote}
        votes={(key) => votesFor(game, key)}
      />
      <p class="row">
        <span class="hint">Or react:</span>
        {REACTIONS.map((reaction) => (
          <button
            class="quiet"
            aria-label={reaction}
            onClick={() => void game.react(reaction).catch(() => undefined)}
          >
            {SIGNS[reaction]}
          </button>
        ))}
      </p>
    </section>
  );
}

export function AudienceSwitch({ game }: { game: PlayedGame }) {
  const isOpen = game.latest('audience')?.open ?? true;
  return (
    <label>
      <input
        type="checkbox"
        checked={isOpen}
        disabled={game.latest('class')?.audience === false}
        onClick={(event) => {
          // The box follows the server, which answers in a moment.
          event.preventDefault();
          game.allowAudience(!isOpen).catch(() => undefined);
        }}
      />{' '}
      Spectators may vote and react
    </label>
  );
}
