import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { GAME_CODE_LENGTH } from '@mazecast/shared/protocol/constants';
import type { WatchedGame } from '../../sdk/index.js';
import { spectatorNotice, Stage } from '../game/stage.js';
import { useLecture } from '../game/use-lecture.js';
import { useRewind } from '../game/watched-stage.js';
import { turnInAddress, usePlayback } from '../replay/playback.js';
import { api, asFailure, client, useLoaded, useSession } from '../server.js';
import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/embed.css' with { type: 'text' };

addStyles(styles);

const SPOTLIGHT_CHECK_MS = 2000;
const RETRY_MS = 10_000;

/** A game, or a class's spotlight, for another site's frame. It links to no other view, and uses no secret of this browser's. */
export function EmbedView({ id }: { id: string }) {
  return (
    <main class="embed">
      <h1 class="unseen">Mazecast</h1>
      {id.length > GAME_CODE_LENGTH + 1 ? <Spotlight id={id} /> : <Game id={id} />}
    </main>
  );
}

function Notice({ text = 'Connecting…' }: { text: string | undefined }) {
  return (
    <p class="notice" role="status">
      {text}
    </p>
  );
}

function Spotlight({ id }: { id: string }) {
  const { value, failure } = useLoaded(
    (signal) => api.spotlight(id, { signal }),
    [],
    SPOTLIGHT_CHECK_MS,
  );
  if (failure?.code === 'no-class' || !value) return <Notice text={failure?.message} />;
  if (value.game === null) return <Notice text="Nobody is in the spotlight just now." />;
  return <Game key={value.game} id={value.game} isLit />;
}

function Game({ id, isLit = false }: { id: string; isLit?: boolean }) {
  const [tries, setTries] = useState(0);
  const { value: game, failure } = useSession(
    async (signal) => {
      const { status } = await api.game(id, { signal });
      // Whoever sees a game live goes along to the next. A finished one stays what was embedded.
      return client.watch(id, { signal, follow: !isLit && status === 'playing' });
    },
    [tries],
  );
  // Nobody can reload one frame of a slide, and a class may turn watching on again.
  useEffect(() => {
    if (failure?.code !== 'watching-off') return undefined;
    const timer = setTimeout(() => setTries(tries + 1), isLit ? SPOTLIGHT_CHECK_MS : RETRY_MS);
    return () => clearTimeout(timer);
  }, [failure]);
  if (!game || failure) return <Notice text={failure?.message} />;
  return <Shown game={game} isLit={isLit} />;
}

function Shown({ game, isLit }: { game: WatchedGame; isLit: boolean }) {
  const { board, joined } = game;
  const [wasOver] = useState(board.status !== 'playing');
  const lecture = useLecture(game.latest('lecture')?.lit === true);
  if (wasOver && !isLit) return <Replayed game={game} />;
  return (
    <Stage
      view={board}
      guide={joined.guide}
      options={joined.options}
      other={joined}
      notice={spectatorNotice(game)}
      {...lecture?.stagingOf(game)}
    >
      {lecture && <lecture.QuestionCard game={game} />}
    </Stage>
  );
}

/** From the server's boards, since a replay holds the seed, and may be hidden. */
function Replayed({ game }: { game: WatchedGame }) {
  const { board, joined } = game;
  const rewind = useRewind(game);
  const { turn, isPlaying, toggle, seek } = usePlayback(board.turn, turnInAddress());
  useLayoutEffect(() => rewind.seek(turn), [turn]);
  // Until the first board has come, the last one would give the ending away.
  const hasBegun = useRef(false);
  hasBegun.current ||= (rewind.board ?? board).turn === turn || rewind.failure !== undefined;
  if (!hasBegun.current) return <Notice text={undefined} />;
  return (
    <Stage
      view={rewind.board ?? board}
      guide={joined.guide}
      options={joined.options}
      other={joined}
      notice={rewind.failure && asFailure(rewind.failure).message}
      prompt={turn < board.turn ? <p class="prompt">A replay of {board.turn} turns</p> : undefined}
    >
      <div class="rewind">
        <button class="primary" onClick={toggle}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Turn"
          max={board.turn}
          value={turn}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
    </Stage>
  );
}
