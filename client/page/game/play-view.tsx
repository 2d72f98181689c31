import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { MazecastError, type PlayedGame } from '../../sdk/index.js';
import { useClassBanners } from '../class/banners.js';
import { forgetGamesOf, forgetStudent, playerOf, studentInTab } from '../class/my-students.js';
import { Peek } from '../class/peek.js';
import { useReadyStep } from '../class/ready.js';
import {
  ClassCard,
  isReplayHidden,
  JoinAgain,
  spotlightFor,
  studentToken,
  useRoundStart,
} from '../class/student.js';
import { forget, isForgetful, recall } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { takeFocus } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Page, StorageWarning, Waiting } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { navigate, showAddress } from '../router.js';
import { client, useAction, useSession } from '../server.js';
import { AudienceSwitch, Reactions, votesFor } from './audience.js';
import { commandOf, useKeys } from './keys.js';
import { useMoving } from './moving.js';
import { useOwnOdds } from './odds-bar.js';
import { Pad } from './pad.js';
import { connectionNotice, GameBadges, GuideCard, Stage } from './stage.js';
import { rememberGame, startNext, takeStarted } from './starting.js';

const FORGOTTEN = new MazecastError(
  'not-player',
  "This browser's storage is blocked, so it has forgotten whose game this is. In a class, ask the instructor to release your name, and join again.",
);

export function PlayView(props: { id: string }) {
  const id = props.id.toUpperCase();
  const mine = useMemo(() => recall('game', id), [id]);
  const [inClass, student] = [mine?.class, useMemo(() => mine && playerOf(mine), [mine])];
  const { value: game, failure } = useSession(
    async (signal) => {
      // Somebody has shared the address in their browser's bar.
      if (!mine && isForgetful()) throw FORGOTTEN;
      if (!mine) navigate(`watch/${id}`, { replace: true });
      // The next person at this computer may have found it in the lobby, or in the browser's history.
      else if (inClass && student !== studentInTab(inClass))
        navigate(`join/${inClass}`, { replace: true });
      else return takeStarted(id) ?? client.resume(id, mine.token, { signal });
      return undefined;
    },
    [id],
  );
  const current = game?.id ?? id;
  useLayoutEffect(() => {
    // "no-game" may come from a server that was started in the wrong folder, so it costs no token.
    if (!failure || !['no-class', 'removed', 'bad-token'].includes(failure.code)) return;
    forget('game', current);
    if (!inClass || !student) return;
    // A removed student's token is kept, so that the server can say so again.
    (failure.code === 'no-class' ? forgetStudent : forgetGamesOf)({
      code: inClass,
      token: student,
    });
    if (failure.code !== 'no-class') showAddress(`join/${inClass}`);
  }, [failure]);
  if (game && !failure) return <Playing game={game} />;
  const isTaken = failure?.code === 'replaced' && game?.latest('standing')?.released;
  const hasMoved = inClass !== undefined && (failure?.code === 'bad-token' || isTaken === true);
  return (
    <Waiting
      problem={hasMoved ? 'Your name in this class has moved to another device.' : failure?.message}
    >
      {hasMoved && <JoinAgain code={inClass} />}
      {failure === FORGOTTEN && (
        <a class="button" href={`watch/${current}`}>
          Watch it
        </a>
      )}
      {failure?.code === 'no-game' && (
        <>
          <a class="button primary" href={`play/${current}`}>
            Try again
          </a>
          <a class="button" href="./" onClick={() => forget('game', current)}>
            Take it off my list
          </a>
        </>
      )}
      {failure?.code === 'replaced' && !hasMoved && (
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
  const { move, refusal, waitingQuit } = useMoving(game);
  const [quitting, setQuitting] = useState<string>();
  // It stays set when somebody has claimed the name, since this device has not.
  const isReleased = useRef(false);
  isReleased.current ||= game.latest('standing')?.released === true;
  const banners = useClassBanners(game, isReleased.current);
  const readyStep = useReadyStep(game);
  const again = useAction();
  const ownOdds = useOwnOdds(game);
  const isOver = board.status !== 'playing';
  const lit = spotlightFor(game);
  const playAgain = (): void => again.run(() => startNext(game, false));
  useRoundStart(game, playAgain);

  useLayoutEffect(() => rememberGame(game), [board, game.latest('class')?.name]);
  useLayoutEffect(() => showAddress(`play/${board.game}`), [board.game]);

  const press = (key: string, isHeld = false): void =>
    key === 'q' ? setQuitting(board.game) : move(key, isHeld);
  useKeys((event) => {
    const key = isOver || lit || readyStep ? undefined : commandOf(event, guide);
    if (key) press(key, event.repeat);
    // The space bar would scroll the button that the race waits for out of view.
    const wouldScroll = event.key === ' ' && !(event.target instanceof HTMLButtonElement);
    return key !== undefined || (readyStep !== undefined && wouldScroll);
  });

  const actions = (
    <>
      {joined.class && again.failure?.code === 'bad-token' ? (
        <JoinAgain code={joined.class} />
      ) : (
        <button class="primary" ref={takeFocus} onClick={playAgain}>
          Play again
        </button>
      )}
      {joined.random && !joined.practice && !game.latest('class')?.round?.open && (
        <button onClick={() => again.run(() => startNext(game, true))}>New board</button>
      )}
      {!isReplayHidden(game) && (
        // A student's page must stay open, to follow the lesson.
        <a class="button" href={`replay/${board.game}`} target={joined.class && '_blank'}>
          Replay
        </a>
      )}
    </>
  );
  return (
    <Page title={<Name text={joined.level} />} layout="game" badges={<GameBadges game={game} />}>
      {lit ? (
        <Peek id={lit} credential={studentToken(game)} banner={banners} />
      ) : (
        <Stage
          view={board}
          guide={guide}
          options={joined.options}
          notice={waitingQuit ?? connectionNotice(game) ?? again.failure?.message ?? refusal}
          actions={actions}
          odds={ownOdds.odds}
          banner={banners}
          prompt={readyStep}
        >
          <Reactions game={game} />
        </Stage>
      )}
      <div class="side">
        <Pad
          label="Moves"
          commands={guide.commands}
          disabled={
            isOver ||
            lit !== undefined ||
            readyStep !== undefined ||
            game.latest('paused')?.paused === true
          }
          press={press}
          votes={(key) => votesFor(game, key)}
        />
        <button class="quiet quit-button" disabled={isOver} onClick={() => press('q')}>
          Quit the game (<span translate={false}>Q</span>)
        </button>
        <StorageWarning loses={joined.class ? 'your name and your game' : 'your game'} />
        <ClassCard game={game} />
        {game.latest('class')?.watching !== false && (
          <Share heading="Invite spectators" code={board.game} link={joined.link} embeds />
        )}
        <AudienceSwitch game={game} />
        {ownOdds.control}
        <GuideCard guide={guide} />
      </div>
      {quitting === board.game && !isOver && (
        <Confirm
          question="Quit this game?"
          yes="Quit"
          no="Keep playing"
          close={() => setQuitting(undefined)}
          confirm={() => move('q')}
        />
      )}
    </Page>
  );
}
