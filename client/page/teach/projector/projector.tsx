import { useState } from 'preact/hooks';
import { sameSquare, type Square } from '@mazecast/shared/engine/grid';
import type { ClassControl, Message, MonitoredClass, WatchedGame } from '../../../sdk/index.js';
import { Reactions, votesFor } from '../../game/audience.js';
import { GameBadges, spectatorNotice, Stage } from '../../game/stage.js';
import { QuestionCard, stagingOf } from '../../lecture/index.js';
import { moveName } from '../../lecture/question.js';
import { isSteering, SteeringPad } from '../../lecture/steering.js';
import { Legend } from '../../parts/board.js';
import { Name } from '../../parts/name.js';
import { Page, Problem } from '../../parts/page.js';
import { client, useSession } from '../../server.js';
import { isFairRace, RaceWarning, useControl } from '../dialogs.js';
import { HandsDialog } from '../hands.js';
import { Asking } from './asking.js';
import { HandOverDialog } from './hand-over-dialog.js';
import { Scrubber } from './scrubber.js';

interface Props {
  readonly room: MonitoredClass;
  readonly news: Message<'class'>;
  readonly classKey: string;
  readonly gameId: string;
  readonly showWall: () => void;
}

/** The instructor's page while somebody is in the spotlight: the board, and one row of controls. */
export function Projector(props: Props) {
  const { room, classKey, gameId, showWall } = props;
  const { value: game, failure } = useSession(
    (signal) => client.watch(gameId, { key: classKey, follow: false, signal }),
    [gameId],
  );
  if (game && !failure) return <Showing {...props} game={game} />;
  return (
    <Page title={['Spotlight on ', <Name text={room.latest('spotlight')?.name} />]} layout="notice">
      <p role="status">{failure?.message ?? 'Connecting…'}</p>
      <button onClick={showWall}>Show the wall</button>
    </Page>
  );
}

function Showing({ room, news, game, showWall }: Props & { game: WatchedGame }) {
  const [dialog, setDialog] = useState<'hand-over' | 'hands'>();
  const [warned, warn] = useState<ClassControl>();
  const { control, run, send, failure } = useControl(room);
  const { board, joined } = game;
  const { rewound, question, rings = [], numbers = false } = game.latest('lecture') ?? {};
  const close = (): void => setDialog(undefined);
  // Steering shows the hall turns of the race that the volunteer has not reached.
  const steer = (wish: ClassControl): void => {
    const givesBack = wish.action === 'hand-over' && wish.to === null;
    (isFairRace(news) && !board.steered && !givesBack ? warn : control)(wish);
  };
  const ring = (square: Square): void =>
    control({ action: 'ring', square, ringed: !rings.some((each) => sameSquare(each, square)) });
  const sendAndWait = (wish: ClassControl): Promise<void> =>
    new Promise((settle) => run(() => send(wish).finally(settle)));
  const hasPanel = question !== undefined || isSteering(game);
  return (
    <Page
      title={['Spotlight on ', <Name text={room.latest('spotlight')?.name} />]}
      layout={hasPanel ? 'projector split' : 'projector'}
      badges={<Badges {...{ game, news }} />}
    >
      <Stage
        view={board}
        guide={joined.guide}
        options={joined.options}
        other={joined}
        notice={spectatorNotice(game)}
        odds={rewound ? undefined : game.latest('odds')}
        {...stagingOf(game, ring)}
      >
        <Reactions game={game} />
      </Stage>
      {hasPanel && (
        <div class="side">
          <QuestionCard game={game} />
          {isSteering(game) && <SteeringPad game={game} />}
          {question && !question.result && <Legend guide={joined.guide} />}
          {question?.result && news.round?.open && !board.steered && !joined.cast && !rewound && (
            <p class="hint">If you play the hall's move, this game counts in no ranking.</p>
          )}
        </div>
      )}
      <div class="row toolbar">
        <Asking {...{ game, control, steer }} />
        <Scrubber game={game} send={sendAndWait} />
        <button
          class={rewound && 'primary'}
          disabled={!rewound && !question && rings.length === 0}
          onClick={() => control({ action: 'go-live' })}
        >
          Back to live
        </button>
        {news.paused && (
          <button class="primary" onClick={() => control({ action: 'set', paused: false })}>
            Resume
          </button>
        )}
        {room.hands.length > 0 && (
          <button
            onClick={() => setDialog('hands')}
          >{`Raised hands (${room.hands.length})`}</button>
        )}
        {!joined.cast && (
          <button disabled={board.status !== 'playing'} onClick={() => setDialog('hand-over')}>
            Hand over
          </button>
        )}
        <button
          aria-pressed={numbers}
          onClick={() => control({ action: 'numbers', show: !numbers })}
        >
          Numbers
        </button>
        <button onClick={showWall}>Show the wall</button>
        <button class="release" onClick={() => control({ action: 'spotlight', student: null })}>
          Release the class
        </button>
        <Problem failure={failure} />
      </div>
      {dialog === 'hand-over' && <HandOverDialog {...{ room, game, close }} choose={steer} />}
      {dialog === 'hands' && <HandsDialog room={room} close={close} />}
      {warned && (
        <RaceWarning
          yes="Steer it anyway"
          close={() => warn(undefined)}
          confirm={() => control(warned)}
        >
          {' '}
          Once others have moved in this game, it counts in no ranking, and{' '}
          <Name text={joined.name} /> has no other attempt that counts.
        </RaceWarning>
      )}
    </Page>
  );
}

function Badges({ game, news }: { game: WatchedGame; news: Message<'class'> }) {
  const votes = game.joined.guide.commands
    .map(({ key }) => ({ key, count: votesFor(game, key) }))
    .filter(({ count }) => count > 0);
  return (
    <>
      {votes.map(({ key, count }) => (
        <span key={key} class="badge vote">{`${moveName(game, key)} ${count}`}</span>
      ))}
      {!news.locked && (
        <span class="badge">
          Join: <Name text={news.class} />
        </span>
      )}
      <GameBadges game={game} />
    </>
  );
}
