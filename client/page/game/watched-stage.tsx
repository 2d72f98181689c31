import type { ComponentProps } from 'preact';
import { useMemo, useReducer } from 'preact/hooks';
import type { WatchedGame } from '../../sdk/index.js';
import { Rewind } from '../../sdk/rewind.js';
import { api, asFailure } from '../server.js';
import { connectionNotice, spectatorNotice, Stage } from './stage.js';

/** The next game begins live. */
export function useRewind(game: WatchedGame): Rewind {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  return useMemo(() => new Rewind(api, game, () => redraw(undefined)), [game, game.id]);
}

type Props = Partial<ComponentProps<typeof Stage>> & {
  readonly game: WatchedGame;
  readonly rewind: Rewind;
};

/** Somebody else's game: live, or at the turn that its spectator has dragged back to. */
export function WatchedStage({ game, rewind, children, ...more }: Props) {
  const { board, joined } = game;
  const { turn, failure } = rewind;
  const past = rewind.board && {
    view: rewind.board,
    isRewound: true,
    notice: failure ? asFailure(failure).message : connectionNotice(game),
    actions: undefined,
    // The bar keeps its room, or the slider would move away under a finger.
    odds: more.odds && { ...more.odds, isStale: true },
    prompt: <p class="prompt">{rewind.caption}</p>,
  };
  return (
    <Stage
      view={board}
      guide={joined.guide}
      options={joined.options}
      other={joined}
      notice={spectatorNotice(game)}
      {...more}
      {...past}
    >
      {children}
      <div class="rewind">
        <input
          type="range"
          aria-label="Rewind"
          max={board.turn || 1}
          value={turn ?? (board.turn || 1)}
          disabled={board.turn === 0}
          onInput={(event) => rewind.seek(event.currentTarget.valueAsNumber)}
          // Elsewhere the arrows vote.
          onKeyDown={(event) => event.key.startsWith('Arrow') && event.stopPropagation()}
        />
        <button class={past && 'primary'} disabled={!past} onClick={() => rewind.seek(Infinity)}>
          {board.status === 'playing' ? 'Back to live' : 'To the end'}
        </button>
      </div>
    </Stage>
  );
}
