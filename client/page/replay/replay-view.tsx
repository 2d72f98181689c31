import { useMemo } from 'preact/hooks';
import { viewGame } from '@mazecast/shared/engine/game';
import type { GameDetail } from '../../sdk/index.js';
import { withCredentials } from '../class/credentials.js';
import { useKeys } from '../game/keys.js';
import { GuideCard, Stage } from '../game/stage.js';
import { recall } from '../memory.js';
import { download } from '../parts/forms.js';
import { nameOnLevel } from '../parts/name.js';
import { Page, Waiting } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { api, useLoaded } from '../server.js';
import { Controls, Moments } from './controls.js';
import { usePlayback } from './playback.js';
import { adviceAt, ChanceChart, PlayOn, ReviewCard } from './review.js';
import { Timeline } from './timeline.js';

export function ReplayView({ id }: { id: string }) {
  const { value, failure } = useLoaded(
    async (signal) => {
      const [detail, replay] = await withCredentials((key) =>
        Promise.all([api.game(id, { key, signal }), api.replay(id, { key, signal })]),
      );
      return { detail, timeline: new Timeline(replay) };
    },
    [id],
  );
  if (value) return <Viewer {...value} />;
  return (
    <Waiting problem={failure?.message}>
      {failure?.code === 'still-playing' && (
        <a class="button primary" href={`watch/${id}`}>
          Watch it live
        </a>
      )}
    </Waiting>
  );
}

function Viewer({ detail, timeline }: { detail: GameDetail; timeline: Timeline }) {
  const { last, moments, replay } = timeline;
  const { guide } = last.ruleset;
  const playback = usePlayback(
    last.turn,
    Math.trunc(Number(new URLSearchParams(location.search).get('turn'))) || 0,
  );
  const { turn } = playback;
  const view = useMemo(() => viewGame(timeline.at(turn)), [turn]);
  const reviewing = useLoaded(
    async (signal) =>
      detail.hasOdds
        ? withCredentials((key) => api.review(detail.game, { key, signal, timeoutMs: Infinity }))
        : undefined,
    [],
  );
  const review = reviewing.value;
  const isReviewing = detail.hasOdds && !reviewing.failure;

  useKeys(({ key, target }) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    const toggles = key === ' ' && !(target instanceof HTMLButtonElement);
    if (steps) playback.step(steps);
    if (toggles) playback.toggle();
    return steps !== undefined || toggles;
  });

  const { game, level, name, next, link } = detail;
  const { value: following } = useLoaded(
    async (signal) =>
      next === undefined ? undefined : withCredentials((key) => api.game(next, { key, signal })),
    [],
  );
  const other = recall('game', game) ? undefined : detail;
  const save = (): void =>
    download(`mazecast-${game}.json`, `${JSON.stringify(replay)}\n`, 'application/json');
  const outcome = (
    <span
      class={`badge ${last.status}`}
    >{`${(detail.cast && last.reason) || last.status} at turn ${last.turn}`}</span>
  );
  return (
    <Page title={['Replay of ', nameOnLevel(name, level)]} layout="game" badges={outcome}>
      <Stage
        view={view}
        guide={guide}
        options={detail.options}
        other={other}
        notice={adviceAt(review, turn, guide)}
        odds={isReviewing ? { chance: review?.chances[turn] ?? null } : undefined}
      >
        <Controls playback={playback} moments={moments}>
          {review && <ChanceChart review={review} playback={playback} />}
        </Controls>
      </Stage>
      <div class="side">
        <section class="card">
          <h2>
            {detail.cast ? 'Cast' : detail.practice ? 'Practice game' : 'Game'} {game}
          </h2>
          <div class="row">
            <CopyButton
              text={new URL(`../replay/${game}?turn=${turn}`, link).href}
              label="Copy link to this turn"
            />
            <button onClick={save}>Download</button>
            <a class="button" href={`level?game=${game}`}>
              Edit this level
            </a>
            {last.ruleset.arrange && <PlayOn replay={replay} view={view} />}
            {next !== undefined && (
              <a
                class="button"
                href={`${following?.status === 'playing' ? 'watch' : 'replay'}/${next}`}
              >
                Next game
              </a>
            )}
          </div>
        </section>
        {review && <ReviewCard review={review} guide={guide} playback={playback} />}
        {reviewing.failure && <p class="card hint">No review. {reviewing.failure.message}</p>}
        <Moments playback={playback} moments={moments} other={other} />
        <GuideCard guide={guide} />
      </div>
    </Page>
  );
}
