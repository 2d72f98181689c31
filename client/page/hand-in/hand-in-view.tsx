import { useLayoutEffect } from 'preact/hooks';
import type { AttendedClass } from '../../sdk/index.js';
import { useAttendance } from '../class/attendance.js';
import { useClassBanners } from '../class/banners.js';
import { myStudents, rememberStudent } from '../class/my-students.js';
import { RaiseHand } from '../class/raise-hand.js';
import { Seat } from '../class/seat.js';
import { LeaveButton } from '../class/student.js';
import { ConnectionBadge } from '../game/stage.js';
import { startPlaying } from '../game/starting.js';
import { Name } from '../parts/name.js';
import { Page, Problem, StorageWarning } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { useAction } from '../server.js';
import { HandIns } from './hand-ins.js';

/** Where a student drops their program, and sees what has come of it. */
export function HandInView({ id }: { id: string }) {
  return useAttendance(id, (place) => <Handing {...place} />);
}

function Handing({
  session,
  code,
  token,
}: {
  session: AttendedClass;
  code: string;
  token: string;
}) {
  const [news, lit] = [session.latest('class'), session.latest('spotlight')];
  const name = (session.latest('standing') ?? session.latest('attending'))?.name;
  const isOwn = lit?.name === name;
  const banners = useClassBanners(session, {
    isPaused: news?.paused === true,
    ...(isOwn && lit?.game && { gameId: lit.game }),
  });
  const starting = useAction();
  useLayoutEffect(() => {
    const { game = '' } = myStudents(code).find((each) => each.token === token) ?? {};
    rememberStudent({ code, token, game, className: news?.name, at: Date.now() });
  }, [news?.name]);
  const shown = isOwn ? undefined : lit?.game;
  const round = news?.round?.open ? news.round.number : undefined;
  const play = (): void =>
    starting.run(() => startPlaying({ class: code, student: token, carryOn: true }));
  const problem = <Problem failure={starting.failure} />;
  const closed =
    news?.handIns === undefined
      ? 'This server takes no hand-ins.'
      : !news.handIns && 'This class takes no hand-ins yet. Your instructor can turn them on.';
  return (
    <>
      {shown && <Seat {...{ session, token, banners }} gameId={shown} />}
      {/* It stays while somebody else is in the spotlight, so that a program runs on. */}
      <div hidden={Boolean(shown)}>
        <Page
          title={[<Name text={name} />, ' · Hand in']}
          layout="handing"
          badges={<ConnectionBadge session={session} />}
        >
          {!shown && banners}
          {round !== undefined && (
            <div class="banner" role="status">
              Round {round} is open.
              <button class="primary" onClick={play}>
                Play in it
              </button>
              {problem}
            </div>
          )}
          <HandIns pass={{ code, key: token }} closed={closed}>
            <p class="row">
              <RaiseHand session={session} />
              {round === undefined && <button onClick={play}>Play the class's game</button>}
              <CopyButton
                text={`${new URL(`join/${code}`, document.baseURI).href}#${token}`}
                label="Copy your personal link"
              />
              <LeaveButton code={code} token={token} />
            </p>
            {round === undefined && problem}
            <StorageWarning loses="your name" />
          </HandIns>
        </Page>
      </div>
    </>
  );
}
