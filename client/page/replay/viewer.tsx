import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { guideOf, viewGame } from '@mazecast/shared/engine/game';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { Review } from '../../sdk/index.js';
import { useKeys } from '../game/keys.js';
import { GuideCard, Stage } from '../game/stage.js';
import { nameOnLevel } from '../parts/name.js';
import { Page } from '../parts/page.js';
import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/replay.css' with { type: 'text' };
import { Controls, Moments } from './controls.js';
import { turnInAddress, usePlayback } from './playback.js';
import { adviceAt, ChanceChart, ReviewCard } from './review.js';
import type { Timeline } from './timeline.js';

addStyles(styles);

interface Props {
  readonly timeline: Timeline;
  /** Whether the one who looks is its player. */
  readonly isMine?: boolean;
  readonly review?: Review | undefined;
  /** Keeps the review's room while it is on its way. */
  readonly expectsReview?: boolean;
  /** What can be done with a server, at the turn that is shown. A saved page has none. */
  readonly tools?: (view: GameView) => ComponentChildren;
  /** Shown after the lists. */
  readonly children?: ComponentChildren;
}

/** Plays a finished game. It asks no server, so a saved page can hold it. */
export function Viewer({ timeline, isMine, review, expectsReview, tools, children }: Props) {
  const { last, moments, replay } = timeline;
  const guide = guideOf(last);
  const playback = usePlayback(last.turn, turnInAddress());
  const { turn } = playback;
  const view = useMemo(() => viewGame(timeline.at(turn)), [turn]);

  useKeys(({ key, target }) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    const toggles =
      key === ' ' && !(target instanceof Element && target.matches('button, [type=checkbox]'));
    if (steps) playback.step(steps);
    if (toggles) playback.toggle();
    return steps !== undefined || toggles;
  });

  const other = isMine ? undefined : replay;
  const outcome = (
    <span
      class={`badge ${last.status}`}
    >{`${(replay.steps && last.reason) ?? last.status} at turn ${last.turn}`}</span>
  );
  return (
    <Page
      title={['Replay of ', nameOnLevel(replay.name, replay.level.name)]}
      layout="game"
      badges={outcome}
      hasLobby={tools !== undefined}
    >
      <Stage
        view={{ ...view, steered: replay.steered }}
        guide={guide}
        options={replay.options}
        other={other}
        notice={adviceAt(review, turn, guide)}
        odds={review || expectsReview ? { chance: review?.chances[turn] ?? null } : undefined}
      >
        <Controls playback={playback} moments={moments}>
          {review && <ChanceChart review={review} playback={playback} />}
        </Controls>
      </Stage>
      <div class="side">
        {tools?.(view)}
        {review && <ReviewCard review={review} guide={guide} playback={playback} />}
        <Moments playback={playback} moments={moments} other={other} />
        {children}
        <GuideCard guide={guide} />
      </div>
    </Page>
  );
}
