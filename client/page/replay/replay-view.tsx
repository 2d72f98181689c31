import type { GameView } from '@mazecast/shared/engine/scene';
import type { GameDetail } from '../../sdk/index.js';
import { withCredentials } from '../class/credentials.js';
import { recall } from '../memory.js';
import { Waiting } from '../parts/page.js';
import { CopyButton, EmbedButton } from '../parts/share.js';
import { api, useLoaded } from '../server.js';
import { PlayOn } from './play-on.js';
import { Saving } from './saving.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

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
  if (value) return <StoredGame {...value} />;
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

function StoredGame({ detail, timeline }: { detail: GameDetail; timeline: Timeline }) {
  const { game, next, link, hasOdds } = detail;
  const { last, replay } = timeline;
  const { value: review, failure } = useLoaded(
    async (signal) =>
      hasOdds
        ? withCredentials((key) => api.review(game, { key, signal, timeoutMs: Infinity }))
        : undefined,
    [],
  );
  const { value: following } = useLoaded(
    async (signal) =>
      next === undefined ? undefined : withCredentials((key) => api.game(next, { key, signal })),
    [],
  );
  const tools = (view: GameView) => (
    <>
      <section class="card">
        <h2>
          {detail.cast ? 'Cast' : detail.practice ? 'Practice game' : 'Game'} {game}
        </h2>
        <div class="row">
          <CopyButton
            text={new URL(`../replay/${game}?turn=${view.turn}`, link).href}
            label="Copy link to this turn"
          />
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
      {failure && <p class="card hint">No review. {failure.message}</p>}
    </>
  );
  return (
    <Viewer
      {...{ timeline, review, tools }}
      isMine={recall('game', game) !== undefined}
      expectsReview={hasOdds && !failure}
    >
      <Saving replay={replay} review={review}>
        <EmbedButton link={link} />
      </Saving>
    </Viewer>
  );
}
