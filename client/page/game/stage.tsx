import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { Board, GameSession, Guide, Session } from '../../sdk/index.js';
import { BoardText, Legend, type Overlay } from '../parts/board.js';
import { OddsBar, type OddsReading } from './odds-bar.js';
import { tellingFor, type Other } from './telling.js';

export interface StageProps {
  readonly view: GameView & Pick<Board, 'steered'>;
  readonly guide: Guide;
  readonly options: Readonly<Record<string, unknown>>;
  /** Set where somebody else plays. */
  readonly other?: Other | undefined;
  /** Shown in place of the turn's events: a refusal, or trouble with the connection. */
  readonly notice?: string | undefined;
  /** Offered once the game is over. */
  readonly actions?: ComponentChildren;
  readonly children?: ComponentChildren;
  readonly banner?: ComponentChildren;
  /** Stands in for the request to make a move. */
  readonly prompt?: ComponentChildren;
  readonly odds?: OddsReading | undefined;
  /** Set while an earlier turn of a live game is shown. */
  readonly isRewound?: boolean;
  readonly overlay?: Overlay | undefined;
}

/** The board, and under it what has just happened and the status lines. */
export function Stage({
  view,
  guide,
  options,
  other,
  notice,
  actions,
  children,
  banner,
  prompt,
  odds,
  isRewound,
  overlay,
}: StageProps) {
  const { rows, info, events, status, turn, player } = view;
  const isOver = status !== 'playing';
  const tell = tellingFor(other);
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!stage.current?.querySelector('.last-line :is(a, button)')) return undefined;
    // The button that had the focus goes away, and a screen reader would begin again at the top.
    return () => {
      const board = stage.current?.querySelector<HTMLElement>('.board-box');
      queueMicrotask(
        () => document.activeElement === document.body && board?.focus({ preventScroll: true }),
      );
    };
  }, [isOver && actions !== undefined, prompt !== undefined]);
  const rules = [...(guide.options ?? []), ...(guide.numbers ?? [])]
    .flatMap(({ name, label }) => {
      const value = options[name];
      return typeof value === 'number' ? `${label}: ${value}` : value ? label : [];
    })
    .join(' · ');
  return (
    <section
      ref={stage}
      class={`stage ${status}${view.broken ? ' cast' : ''}${isRewound ? ' rewound' : ''}`}
      aria-label="Game"
    >
      {banner}
      {view.broken && (
        <p class="lesson-line">A student's program: self-reported, unless the server runs it</p>
      )}
      {view.steered && <p class="lesson-line">Steered by others, so it counts in no ranking</p>}
      {rules && <p class="lesson-line">{rules}</p>}
      <OddsBar odds={odds} />
      <BoardText
        rows={rows}
        guide={guide}
        focus={player}
        overlay={overlay}
        marks={events.map(({ square }) => square)}
        label={`The board. ${info.slice(0, -1).join('. ')}`}
      />
      {children}
      <div class="under">
        <p class="news">
          {notice === undefined ? (
            events.map((event) => <span class={event.tone}>{tell.event(event)} </span>)
          ) : (
            <span class="refusal">{notice}</span>
          )}
        </p>
        <p class="info">
          {/* As one string, since Preact writes the number 0 anew at each render, which undoes a translation. */}
          <span>{`Turn: ${turn}`}</span>
          {info.slice(0, -1).map((line) => [' ', <span>{line}</span>])}
        </p>
        <div class="last-line">
          {prompt ?? <p class={isOver ? 'verdict' : 'prompt'}>{tell.lastLine(view)}</p>}
          {isOver && actions}
        </div>
      </div>
      <p class="unseen" role="status">
        {notice ?? spoken(view, other).map((sentence, index) => [index > 0 && ' ', sentence])}
      </p>
    </section>
  );
}

/** The turn's number makes each announcement differ from the last, so that it is read out. */
function spoken(view: GameView, other: Other | undefined): ComponentChildren[] {
  const { turn, status, events, open, player, monsters, broken } = view;
  const tell = tellingFor(other);
  const happened = events.map(tell.event);
  if (status !== 'playing') return [...happened, tell.lastLine(view)];
  if (broken) return [`Turn ${turn}.`, ...happened];
  const near = monsters
    .map(({ row, col }) => ({ down: row - player.row, right: col - player.col }))
    .filter(({ down, right }) => Math.abs(down) + Math.abs(right) <= 3)
    .map(
      ({ down, right }) =>
        `Danger: ${[offset(down, 'down', 'up'), offset(right, 'right', 'left')].filter(Boolean).join(', ') || 'here'}.`,
    );
  return [`Turn ${turn}.`, ...happened, ...near, `Open: ${open.join(', ') || 'nothing'}.`];
}

function offset(squares: number, positive: string, negative: string): string {
  return squares === 0 ? '' : `${Math.abs(squares)} ${squares > 0 ? positive : negative}`;
}

export function GuideCard({ guide }: { guide: Guide }) {
  return (
    <section class="card guide">
      <h2>{guide.title}</h2>
      <p>{guide.goal}</p>
      <Legend guide={guide} />
    </section>
  );
}

const STATES = {
  connecting: 'Connecting…',
  connected: 'Live',
  reconnecting: 'Reconnecting…',
  closed: 'Offline',
};

export function ConnectionBadge({ session }: { session: Session }) {
  if (session.isBehind) return <span class="badge behind">Behind</span>;
  return <span class={`badge ${session.state}`}>{STATES[session.state]}</span>;
}

export function GameBadges({ game, isRewound }: { game: GameSession; isRewound?: boolean }) {
  const isOver = game.state === 'connected' && game.board.status !== 'playing';
  const { spectators = 0, hall } = game.latest('audience') ?? {};
  const isPast = isRewound === true || game.latest('lecture')?.rewound !== undefined;
  const quiet =
    isPast && game.state === 'connected'
      ? 'Rewound'
      : hasPlayerLeft(game)
        ? 'Player away'
        : isOver && 'Finished';
  return (
    <>
      {game.joined.practice && <span class="badge">Practice</span>}
      <span class="badge watchers">{hall?.students ?? spectators} watching</span>
      {quiet ? <span class="badge">{quiet}</span> : <ConnectionBadge session={game} />}
    </>
  );
}

export function connectionNotice(game: GameSession): string | undefined {
  if (game.isBehind) return 'The connection is slow, so this board is not live.';
  return game.state === 'reconnecting' ? 'The connection is lost. Reconnecting…' : undefined;
}

function hasPlayerLeft(game: GameSession): boolean {
  const isLive = game.state === 'connected' && game.joined.role === 'spectator';
  const { steerer, question } = game.latest('lecture') ?? {};
  return isLive && game.latest('audience')?.hasPlayer === false && !steerer && !question;
}

export function spectatorNotice(game: GameSession): string | undefined {
  if (game.state === 'reconnecting' || game.isBehind || game.board.status !== 'playing')
    return connectionNotice(game);
  if (hasPlayerLeft(game)) return 'The player has left, and may come back.';
  const { steerer, question } = game.latest('lecture') ?? {};
  if (game.latest('audience')?.hall?.isSteererAway && steerer && !question)
    return `${steerer.name ?? 'The instructor'} has left, and may come back.`;
  return game.latest('paused')?.paused ? 'Paused by the instructor.' : undefined;
}
