import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { myStudents } from '../class/my-students.js';
import { myGames, recall } from '../memory.js';
import { Name, nameOnLevel } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { api, useLoaded } from '../server.js';

const REFRESH_MS = 3000;
const SHOWN_AT_FIRST = 3;
const LESSON_MS = 4 * 60 * 60_000;

/** On a phone these lists stand above the levels, so they begin short. */
function ShortList({ children: items }: { children: ComponentChild[] }) {
  const [isWhole, setWhole] = useState(false);
  return (
    <>
      <ul class="games">{isWhole ? items : items.slice(0, SHOWN_AT_FIRST)}</ul>
      {!isWhole && items.length > SHOWN_AT_FIRST && (
        <button onClick={() => setWhole(true)}>Show all {items.length}</button>
      )}
    </>
  );
}

function listedGames() {
  const classes = myStudents().map(({ code }) => code);
  return myGames().filter((mine) => mine.class === undefined || classes.includes(mine.class));
}

export function LiveGames() {
  const { value, failure } = useLoaded((signal) => api.games({ signal }), [], REFRESH_MS);
  if (value?.hidden) return null;
  const games = (value?.games ?? []).toSorted((a, b) => Number(b.hasPlayer) - Number(a.hasPlayer));
  return (
    <section class="card">
      <h2>Live now</h2>
      <Problem failure={failure} />
      {value?.games.length === 0 && <p class="hint">Nobody is playing. Be the first.</p>}
      <ShortList>
        {games.map(({ game, name, level, turn, spectators, hasPlayer }) => (
          <li key={game}>
            <a href={`${recall('game', game) ? 'play' : 'watch'}/${game}`}>
              <b>{nameOnLevel(name, level)}</b>
              <span>
                <Name text={game} /> · turn {turn} ·{' '}
                {hasPlayer === false ? 'player away' : `${spectators} watching`}
              </span>
            </a>
          </li>
        ))}
      </ShortList>
    </section>
  );
}

export function MyGames() {
  const games = listedGames();
  if (games.length === 0) return null;
  return (
    <section class="card">
      <h2>Your games</h2>
      <ShortList>
        {games.map(({ game, level, status, turn, practice, at }) => (
          <li key={game}>
            <a href={`${status === 'playing' ? 'play' : 'replay'}/${game}`}>
              <b>
                {status === 'playing' ? 'Continue ' : 'Replay '}
                <Name text={level} />
              </b>
              <span>
                {practice && 'practice · '}
                {status === 'playing' ? 'turn' : `${status} at turn`} {turn} ·{' '}
                {new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </a>
          </li>
        ))}
      </ShortList>
    </section>
  );
}

/** A player who closed the browser in mid-game finds it again at the top. */
export function ContinueGame() {
  const [last] = listedGames();
  const lesson = myStudents().find(({ at }) => Date.now() - at < LESSON_MS);
  if (lesson) {
    return (
      <p class="card row continue">
        <span>Games that you start here do not count in your class.</span>
        <a
          class="button primary"
          href={
            lesson.isWatching
              ? `attend/${lesson.code}`
              : recall('game', lesson.game)
                ? `play/${lesson.game}`
                : `join/${lesson.code}`
          }
        >
          Back to {lesson.className ? <Name text={lesson.className} /> : 'the class'}
        </a>
      </p>
    );
  }
  if (last?.status !== 'playing' || last.class !== undefined) return null;
  return (
    <p class="card row continue">
      <span>
        Your game on{' '}
        <b>
          <Name text={last.level} />
        </b>{' '}
        is waiting at turn {last.turn}.
      </span>
      <a class="button primary" href={`play/${last.game}`}>
        Continue
      </a>
    </p>
  );
}
