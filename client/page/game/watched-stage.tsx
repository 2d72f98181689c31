import type { ComponentProps } from 'preact';
import { useLayoutEffect, useMemo, useReducer } from 'preact/hooks';
import type { WatchedGame } from '../../sdk/index.js';
import { Rewind } from '../../sdk/rewind.js';
import { api, asFailure } from '../server.js';
import { connectionNotice, spectatorNotice, Stage } from './stage.js';
import { useLecture } from './use-lecture.js';

/** The next game begins live. */
export function useRewind(game: WatchedGame): Rewind {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  return useMemo(() => new Rewind(api, game, () => redraw(undefined)), [game, game.id]);
}

type Props = Partial<ComponentProps<typeof Stage>> & {
  readonly game: WatchedGame;
  readonly rewind: Rewind;
};

/** Somebody else's game: live, or at the turn that its spectator has dragged back to. While an instructor rewinds or asks, the spectator follows. */
export function WatchedStage({ game, rewind, children, ...more }: Props) {
  const { board, joined } = game;
  const { turn, failure } = rewind;
  const news = game.latest('lecture');
  const staging = useLecture(news?.lit === true)?.stagingOf(game);
  const isLed = (news?.rewound ?? news?.question) !== undefined;
  useLayoutEffect(() => {
    if (isLed) rewind.seek(Infinity);
  }, [isLed]);
  const past = rewind.board && {
    view: rewind.board,
    isRewound: true,
    notice: failure ? asFailure(failure).message : connectionNotice(game),
    actions: undefined,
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
      {...staging}
      {...past}
      // The bar keeps its room, or the slider would move away under a finger.
      odds={more.odds && { ...more.odds, isStale: (past ?? news?.rewound) !== undefined }}
    >
      {children}
      <div class="rewind" hidden={isLed}>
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
