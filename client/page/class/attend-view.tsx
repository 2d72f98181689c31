import { useLayoutEffect } from 'preact/hooks';
import type { AttendedClass } from '../../sdk/index.js';
import { ConnectionBadge } from '../game/stage.js';
import { startPlaying } from '../game/starting.js';
import { Name } from '../parts/name.js';
import { Page, Problem, StorageWarning } from '../parts/page.js';
import { useAction } from '../server.js';
import { useAttendance } from './attendance.js';
import { useClassBanners } from './banners.js';
import { Leaderboard } from './leaderboard.js';
import { myStudents, rememberStudent } from './my-students.js';
import { RaiseHand } from './raise-hand.js';
import { Seat } from './seat.js';
import { HandInLink, LeaveButton } from './student.js';

/** For a student who has joined just to watch. */
export function AttendView({ id }: { id: string }) {
  return useAttendance(id, (place) => <Attending {...place} />);
}

function Attending({
  session,
  code,
  token,
}: {
  session: AttendedClass;
  code: string;
  token: string;
}) {
  const [news, gameId] = [session.latest('class'), session.latest('spotlight')?.game];
  const name = (session.latest('standing') ?? session.latest('attending'))?.name;
  const banners = useClassBanners(session);
  const starting = useAction();
  useLayoutEffect(() => {
    const { game = '' } = myStudents(code).find((each) => each.token === token) ?? {};
    rememberStudent({ code, token, game, className: news?.name, isWatching: true, at: Date.now() });
  }, [news?.name]);
  if (gameId) return <Seat {...{ session, gameId, token, banners }} />;
  const play = (): void =>
    starting.run(() =>
      startPlaying({ class: code, student: token, carryOn: true }, { replace: true }),
    );
  return (
    <Page
      title={<Name text={name} />}
      layout="notice"
      badges={<ConnectionBadge session={session} />}
    >
      {banners}
      <p role="status">You are in. The game appears here when the instructor shows one.</p>
      <p class="row">
        <button class={news?.round?.open ? 'primary' : undefined} onClick={play}>
          {news?.round?.open ? `Play in round ${news.round.number}` : 'Play a game'}
        </button>
        <HandInLink news={news} />
        <RaiseHand session={session} />
        <LeaveButton code={code} token={token} />
      </p>
      <Problem failure={starting.failure} />
      {news && <Leaderboard news={news} board={session.latest('leaderboard')} />}
      <StorageWarning loses="your name" />
    </Page>
  );
}
