import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { PlayedGame } from '../../sdk/index.js';
import { Peek } from '../class/peek.js';
import {
  ClassBanner,
  ClassCard,
  isReplayHidden,
  spotlightFor,
  studentToken,
  useRoundStart,
} from '../class/student.js';
import { forget, forgetClass, recall } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { Page, Waiting } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { navigate, showAddress } from '../router.js';
import { client, useAction, useSession } from '../server.js';
import { AudienceSwitch, Reactions, votesFor } from './audience.js';
import { commandOf, useKeys } from './keys.js';
import { useMoving } from './moving.js';
import { useOwnOdds } from './odds-bar.js';
import { Pad } from './pad.js';
import { connectionNotice, GameBadges, GuideCard, Stage } from './stage.js';
import { rememberGame, takeStarted } from './starting.js';

export function PlayView(props: { id: string }) {
  const id = props.id.toUpperCase();
  const { value: game, failure } = useSession(
    async (signal) => {
      const token = recall('game', id)?.token;
      if (token) return takeStarted(id) ?? client.resume(id, token, { signal });
      // Somebody has shared the address in their browser's bar.
      navigate(`watch/${id}`, { replace: true });
      return undefined;
    },
    [id],
  );
  const current = game?.id ?? id;
  const inClass = useMemo(() => recall('game', id)?.class, [id]);
  useLayoutEffect(() => {
    if (!failure || !['no-game', 'no-class', 'removed', 'bad-token'].includes(failure.code)) return;
    if (inClass && recall('student', inClass)?.game === current && failure.code !== 'no-game')
      forgetClass(inClass);
    forget('game', current);
  }, [failure]);
  if (game && !failure) return <Playing game={game} />;
  const hasMoved = inClass !== undefined && failure?.code === 'bad-token';
  return (
    <Waiting
      problem={hasMoved ? 'Your name in this class has moved to another device.' : failure?.message}
    >
      {failure?.code === 'replaced' && (
        <>
          <button class="primary" onClick={() => navigate(`play/${current}`, { replace: true })}>
            Play here instead
          </button>
          <a class="button" href={`watch/${current}`}>
            Watch
          </a>
        </>
      )}
    </Waiting>
  );
}

function Playing({ game }: { game: PlayedGame }) {
  const { board, joined } = game;
  const { guide } = joined;
  const { move, refusal } = useMoving(game);
  const [isQuitting, setQuitting] = useState(false);
  const again = useAction();
  const ownOdds = useOwnOdds(game);
  const isOver = board.status !== 'playing';
  const lit = spotlightFor(game);
  const playAgain = (): void => again.run(() => game.again());
  useRoundStart(game, playAgain);

  useLayoutEffect(() => rememberGame(game), [board, game.latest('class')?.name]);
  useLayoutEffect(() => showAddress(`play/${board.game}`), [board.game]);

  const press = (key: string, isHeld = false): void =>
    key === 'q' ? setQuitting(true) : move(key, isHeld);
  useKeys((event) => {
    const key = isOver || lit ? undefined : commandOf(event, guide);
    if (key) press(key, event.repeat);
    return key !== undefined;
  });

  const actions = (
    <>
      <button class="primary" ref={takeFocus} onClick={playAgain}>
        Play again
      </button>
      {!isReplayHidden(game) && (
        // A student's page must stay open, to follow the lesson.
        <a class="button" href={`replay/${board.game}`} target={joined.class && '_blank'}>
          Replay
        </a>
      )}
    </>
  );
  return (
    <Page title={joined.level} layout="game" badges={<GameBadges game={game} />}>
      {lit ? (
        <Peek id={lit} credential={studentToken(game)} banner={<ClassBanner game={game} />} />
      ) : (
        <Stage
          view={board}
          guide={guide}
          notice={connectionNotice(game) ?? again.failure?.message ?? refusal}
          actions={actions}
          odds={ownOdds.odds}
          banner={<ClassBanner game={game} />}
        >
          <Reactions game={game} />
        </Stage>
      )}
      <div class="side">
        <Pad
          label="Moves"
          commands={guide.commands}
          disabled={isOver || lit !== undefined || game.latest('paused')?.paused === true}
          press={press}
          votes={(key) => votesFor(game, key)}
        />
        <ClassCard game={game} />
        {game.latest('class')?.watching !== false && (
          <Share heading="Invite spectators" code={board.game} link={joined.link} />
        )}
        <AudienceSwitch game={game} />
        {ownOdds.control}
        <GuideCard guide={guide} />
      </div>
      {isQuitting && (
        <Confirm
          question="Quit this game?"
          yes="Quit"
          no="Keep playing"
          close={() => setQuitting(false)}
          confirm={() => move('q')}
        />
      )}
    </Page>
  );
}

function takeFocus(button: HTMLButtonElement | null): void {
  button?.focus({ preventScroll: true });
}
