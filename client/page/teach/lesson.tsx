import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { describeRound, Leaderboard } from '../class/leaderboard.js';
import { ConnectionBadge } from '../game/stage.js';
import { recall, remember } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { ignoreSecondClick } from '../parts/forms.js';
import { useLazy } from '../parts/lazy-view.js';
import { Name } from '../parts/name.js';
import { Page, Problem, StorageWarning, Waiting } from '../parts/page.js';
import { useWindowEvent } from '../parts/window-event.js';
import { CourseDialog } from './course-dialog.js';
import { AnnounceDialog, NewLessonDialog, useControl } from './dialogs.js';
import { EvidenceDialog } from './evidence.js';
import { FindField } from './find-field.js';
import { Grid } from './grid.js';
import { ApprovalDialog, RunnerWarning } from './hand-ins.js';
import { HandsCard, HandsDialog } from './hands.js';
import { JoinCard } from './join-card.js';
import { SORTS } from './order.js';
import { countToHelp, everybodyIn, peopleIn, type Person } from './people.js';
import { Projector } from './projector/projector.js';
import { ResultsDialog } from './results.js';
import { RoundDialog } from './round-dialog.js';
import { SaveReminder } from './secret-link.js';
import { ForgetDialog, SettingsDialog } from './settings-dialog.js';
import { AttendeeDialog, StudentDialog } from './student-dialog.js';
import { Wall } from './wall.js';

const DIALOGS = {
  'Start a round': RoundDialog,
  Announce: AnnounceDialog,
  Results: ResultsDialog,
  'New lesson': NewLessonDialog,
  Settings: SettingsDialog,
  'Turn on hand-ins': ApprovalDialog,
  'Forget it on this computer': ForgetDialog,
};
const DESK = '?desk';
const FOR_INSTRUCTOR = ['Start a round', 'Announce', 'Results', 'New lesson', 'Settings'] as const;
const FOR_ASSISTANT = ['Announce', 'Forget it on this computer'] as const;

export function Lesson({ room, classKey }: { room: MonitoredClass; classKey: string }) {
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | 'end-round' | 'course' | 'hands'>();
  const [chosen, choose] = useState<string>();
  const [order, setOrder] = useState<string[]>([]);
  const [query, find] = useState('');
  const [showsWall, setShowsWall] = useState(false);
  const [showsSide, setShowsSide] = useState(true);
  const [view, setView] = useState(
    () => recall('lab', room.joined.class) ?? { showsGrid: false, hidesNames: false },
  );
  const { showsGrid, hidesNames } = view;
  const changeView = (change: Partial<typeof view>): void => {
    remember('lab', { ...view, ...change }, room.joined.class);
    setView({ ...view, ...change });
  };
  const [isAtDesk, setAtDesk] = useState(location.search === DESK);
  // The desk has an address of its own, so that Back returns to the class.
  const goTo = (query: string): void => {
    history.pushState(history.state, '', location.pathname + query);
    setAtDesk(query === DESK);
  };
  const { control, failure } = useControl(room);
  useWindowEvent('click', ignoreSecondClick, true);
  const [news, lit] = [room.latest('class'), room.latest('spotlight')];
  const showsDesk = isAtDesk && news?.handIns === true;
  const desk = useLazy(() => import('../desk/desk.js'), showsDesk).value;
  if (!news || (showsDesk && !desk)) return <Waiting />;
  if (showsDesk && desk) return <desk.Desk {...{ room, news, classKey }} close={() => goTo('')} />;

  // An assistant's spotlight must not take an open dialog away.
  if (lit?.game && !showsWall && !showsGrid && !dialog)
    return (
      <Projector
        {...{ room, news, classKey }}
        gameId={lit.game}
        showWall={() => setShowsWall(true)}
      />
    );

  const people = peopleIn(room, order);
  const { players: students } = people;
  const { checklists } = room;
  const { assistant } = room.joined;
  const everybody = everybodyIn(people);
  const [joined, away] = [everybody.length, everybody.filter(({ absent }) => absent).length];
  const needing = countToHelp(people);
  const isChosen = ({ student }: Person): boolean => student === chosen;
  const [tile, reporter] = [students.find(isChosen), people.reporters.find(isChosen)];
  const attendee = people.attendees.find(isChosen);
  const showStage = (): void => {
    choose(undefined);
    find('');
    setShowsWall(false);
    changeView({ showsGrid: false });
  };
  const Open =
    dialog &&
    { ...DIALOGS, course: CourseDialog, hands: HandsDialog, 'end-round': undefined }[dialog];
  const close = (): void => setDialog(undefined);
  const badges = (
    <>
      <span class="badge">
        {away > 0 ? `${joined - away} of ${joined} here` : `${joined} joined`}
      </span>
      {needing > 0 && <span class="badge closed">{needing} to help</span>}
      {!news.handIns && students.some((each) => room.boardOf(each)?.broken) && (
        <span class="badge">Casts are self-reported</span>
      )}
      {assistant && (
        <span class="badge">
          Assistant: <Name text={assistant} />
        </span>
      )}
      <ConnectionBadge session={room} />
    </>
  );
  return (
    <Page
      title={[
        <Name text={news.name} />,
        ' · ',
        (news.lesson ?? 1) > 1 && `Lesson ${news.lesson ?? 1} · `,
        describeRound(news),
        news.locked && ' Locked.',
      ]}
      layout="lesson"
      badges={badges}
    >
      <div class="row spread toolbar">
        <div class="row">
          <button
            class={news.paused ? 'primary' : undefined}
            onClick={() => control({ action: 'set', paused: !news.paused })}
          >
            {news.paused ? 'Resume' : 'Pause'}
          </button>
          {news.round?.open && !assistant && (
            <button onClick={() => setDialog('end-round')}>End the round</button>
          )}
          {(assistant ? FOR_ASSISTANT : FOR_INSTRUCTOR).map((name) => (
            <button onClick={() => setDialog(name)}>{name}</button>
          ))}
          {news.handIns && <button onClick={() => goTo(DESK)}>Marking desk</button>}
          {news.handIns === false && (
            <button onClick={() => setDialog('Turn on hand-ins')}>Turn on hand-ins</button>
          )}
          {room.hands.length > 0 && (
            <button
              class="primary"
              onClick={() => setDialog('hands')}
            >{`Raised hands (${room.hands.length})`}</button>
          )}
        </div>
        <div class="row">
          <button onClick={() => changeView({ showsGrid: !showsGrid })}>
            {showsGrid
              ? 'Show the wall'
              : `Checklists${checklists.length > 0 ? ` (${checklists.length})` : ''}`}
          </button>
          {showsGrid ? (
            <>
              {!assistant && <button onClick={() => setDialog('course')}>Course file</button>}
              <button onClick={() => changeView({ hidesNames: !hidesNames })}>
                {hidesNames ? 'Show names' : 'Hide names'}
              </button>
            </>
          ) : (
            <>
              <FindField query={query} find={find} />
              <span class="hint">Sort now by</span>
              {Object.entries(SORTS).map(([name, compare]) => (
                <button
                  onClick={() => setOrder(students.toSorted(compare).map(({ student }) => student))}
                >
                  {name}
                </button>
              ))}
              <button onClick={() => setShowsSide(!showsSide)}>
                {showsSide ? 'Hide panel' : 'Show panel'}
              </button>
            </>
          )}
        </div>
      </div>
      <StorageWarning loses="the class" />
      {!assistant && <SaveReminder code={news.class} classKey={classKey} link={room.joined.link} />}
      <div class="banners" aria-live="polite">
        <Problem failure={failure} />
        {news.handIns && <RunnerWarning {...{ news, classKey }} />}
        {news.paused && <p class="banner pause">Everyone is paused</p>}
        {lit?.game && (
          <p class="banner">
            Spotlight on {showsGrid && hidesNames ? 'a student' : <Name text={lit.name} />}{' '}
            <button onClick={showStage}>Show the stage</button>
            <button onClick={() => control({ action: 'spotlight', student: null })}>
              Release the class
            </button>
          </p>
        )}
        {news.announcement && (
          <p class="banner">
            {news.announcement.text}{' '}
            <button onClick={() => control({ action: 'announce', text: null })}>Take down</button>
          </p>
        )}
      </div>
      {showsGrid ? (
        <Grid {...{ room, news, classKey, hidesNames }} />
      ) : (
        <div class={joined === 0 ? 'room empty' : 'room'}>
          {joined > 0 && <Wall {...{ room, people, query }} open={choose} />}
          {(showsSide || joined === 0) && (
            <div class="side">
              <HandsCard room={room} />
              <JoinCard room={room} />
              <Leaderboard news={news} board={room.latest('leaderboard')} />
            </div>
          )}
        </div>
      )}
      {Open && <Open {...{ room, news, classKey, close }} />}
      {dialog === 'end-round' && (
        <Confirm
          question="End the round, and every game in it?"
          yes="End it"
          close={close}
          confirm={() => control({ action: 'end-round' })}
        />
      )}
      {reporter && (
        <EvidenceDialog
          {...{ room, news, classKey }}
          row={reporter}
          rule={undefined}
          hidesNames={false}
          close={() => choose(undefined)}
        />
      )}
      {tile && (
        <StudentDialog
          {...{ room, news, classKey, tile }}
          close={() => choose(undefined)}
          lit={showStage}
        />
      )}
      {attendee && (
        <AttendeeDialog {...{ room, news, classKey, attendee }} close={() => choose(undefined)} />
      )}
    </Page>
  );
}
