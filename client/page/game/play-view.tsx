import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PlayedGame } from '../../sdk/index.js';
import { useClassBanners } from '../class/banners.js';
import { playerOf, studentInTab } from '../class/my-students.js';
import { useReadyStep } from '../class/ready.js';
import {
  ClassCard,
  isReplayHidden,
  JoinAgain,
  spotlightFor,
  studentToken,
  useRoundStart,
} from '../class/student.js';
import { isForgetful, recall } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { takeFocus } from '../parts/forms.js';
import { useLazy } from '../parts/lazy-view.js';
import { Name } from '../parts/name.js';
import { Page, StorageWarning, Waiting } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { navigate, showAddress } from '../router.js';
import { client, useAction, useSession } from '../server.js';
import { AudienceSwitch, Reactions, votesFor } from './audience.js';
import { commandOf, useKeys } from './keys.js';
import { FORGOTTEN, LostGame } from './lost-game.js';
import { useMoving } from './moving.js';
import { useOwnOdds } from './odds-bar.js';
import { Pad } from './pad.js';
import { connectionNotice, GameBadges, GuideCard, Stage } from './stage.js';
import { rememberGame, startNext, takeStarted } from './starting.js';
import { useLecture } from './use-lecture.js';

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
  if (!failure) return game ? <Playing game={game} /> : <Waiting />;
  const owner = inClass && student ? { code: inClass, token: student } : undefined;
  return <LostGame id={game?.id ?? id} failure={failure} student={owner} />;
}

function Playing({ game }: { game: PlayedGame }) {
  const { board, joined } = game;
  const { guide } = joined;
  const { move, refusal, waitingQuit } = useMoving(game);
  const [quitting, setQuitting] = useState<string>();
  // It stays set when somebody has claimed the name, since this device has not.
  const isReleased = useRef(false);
  isReleased.current ||= game.latest('standing')?.released === true;
  const isOver = board.status !== 'playing';
  const isHeld = game.latest('paused')?.paused === true;
  const isLit = game.latest('lecture')?.lit === true;
  const banners = useClassBanners(game, {
    gameId: joined.game,
    isPaused: isHeld && !isOver && (!isLit || game.latest('class')?.paused === true),
    isReleased: isReleased.current,
  });
  const readyStep = useReadyStep(game);
  const again = useAction();
  const ownOdds = useOwnOdds(game);
  const lit = spotlightFor(game);
  const lecture = useLecture(isLit);
  const { value: hall } = useLazy(() => import('../class/seat.js'), lit !== undefined);
  const playAgain = (): void => again.run(() => startNext(game, false));
  useRoundStart(game, playAgain);

  useLayoutEffect(() => rememberGame(game), [board, game.latest('class')?.name]);
  useLayoutEffect(() => showAddress(`play/${board.game}`), [board.game]);

  const press = (key: string, isRepeat = false): void =>
    key === 'q' && !isHeld ? setQuitting(board.game) : move(key, isRepeat);
  useKeys((event) => {
    const key = isOver || lit || readyStep ? undefined : commandOf(event, guide);
    if (key) press(key, event.repeat);
    // The space bar would scroll the button that the race waits for out of view.
    const wouldScroll = event.key === ' ' && !(event.target instanceof HTMLButtonElement);
    return key !== undefined || (readyStep !== undefined && wouldScroll);
  });

  if (lit)
    return hall ? (
      <hall.Seat session={game} gameId={lit} token={studentToken(game)} banners={banners} />
    ) : (
      <Waiting />
    );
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
      <Stage
        view={board}
        guide={guide}
        options={joined.options}
        notice={waitingQuit ?? connectionNotice(game) ?? again.failure?.message ?? refusal}
        actions={actions}
        odds={ownOdds.odds}
        banner={banners}
        prompt={readyStep}
        {...lecture?.stagingOf(game)}
      >
        <Reactions game={game} />
      </Stage>
      <div class="side">
        <Pad
          label="Moves"
          commands={guide.commands}
          disabled={isOver || isHeld || readyStep !== undefined}
          press={press}
          votes={(key) => votesFor(game, key)}
        />
        {lecture && <lecture.QuestionCard game={game} />}
        <button class="quiet quit-button" disabled={isOver || isHeld} onClick={() => press('q')}>
          Quit the game (<span translate={false}>Q</span>)
        </button>
        <StorageWarning loses={joined.class ? 'your name and your game' : 'your game'} />
        <ClassCard game={game} />
        {!isLit && game.latest('class')?.watching !== false && (
          <Share heading="Invite spectators" code={board.game} link={joined.link} embeds />
        )}
        {!isLit && <AudienceSwitch game={game} />}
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
