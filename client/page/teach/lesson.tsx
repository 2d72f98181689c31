import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { describeRound, Leaderboard } from '../class/leaderboard.js';
import { Peek } from '../class/peek.js';
import { ConnectionBadge } from '../game/stage.js';
import { recall, remember } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { ignoreSecondClick } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Page, Problem, StorageWarning, Waiting } from '../parts/page.js';
import { useWindowEvent } from '../parts/window-event.js';
import { CourseDialog } from './course-dialog.js';
import { AnnounceDialog, NewLessonDialog, RoundDialog, useControl } from './dialogs.js';
import { EvidenceDialog } from './evidence.js';
import { Grid } from './grid.js';
import { JoinCard } from './join-card.js';
import { inPlaces, SORTS } from './order.js';
import { ResultsDialog } from './results.js';
import { SaveReminder } from './secret-link.js';
import { SettingsDialog } from './settings-dialog.js';
import { StudentDialog } from './student-dialog.js';
import { doesNotRun, Wall } from './wall.js';

const DIALOGS = {
  'Start a round': RoundDialog,
  Announce: AnnounceDialog,
  Results: ResultsDialog,
  'New lesson': NewLessonDialog,
  Settings: SettingsDialog,
};

export function Lesson({ room, classKey }: { room: MonitoredClass; classKey: string }) {
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | 'end-round' | 'course'>();
  const [chosen, choose] = useState<string>();
  const [order, setOrder] = useState<string[]>([]);
  const [showsSide, setShowsSide] = useState(true);
  const [view, setView] = useState(
    () => recall('lab', room.joined.class) ?? { showsGrid: false, hidesNames: false },
  );
  const { showsGrid, hidesNames } = view;
  const changeView = (change: Partial<typeof view>): void => {
    remember('lab', { ...view, ...change }, room.joined.class);
    setView({ ...view, ...change });
  };
  const { control, failure } = useControl(room);
  useWindowEvent('click', ignoreSecondClick, true);
  const [news, lit] = [room.latest('class'), room.latest('spotlight')];
  if (!news) return <Waiting />;

  const students = inPlaces(room.students, order);
  const { checklists } = room;
  const playing = new Set(students.map(({ student }) => student));
  const reporters = checklists.filter(({ student }) => !playing.has(student));
  const unbuilt = new Set(checklists.filter(doesNotRun).map(({ student }) => student));
  const joined = students.length + reporters.length;
  const away = [...students, ...reporters].filter(({ absent }) => absent).length;
  const needing =
    unbuilt.size + students.filter(({ student, help }) => help && !unbuilt.has(student)).length;
  const reporter = reporters.find(({ student }) => student === chosen);
  const tile = students.find(({ student }) => student === chosen);
  const Open = dialog && { ...DIALOGS, course: CourseDialog, 'end-round': undefined }[dialog];
  const close = (): void => setDialog(undefined);
  const badges = (
    <>
      <span class="badge">
        {away > 0 ? `${joined - away} of ${joined} here` : `${joined} joined`}
      </span>
      {needing > 0 && <span class="badge closed">{needing} to help</span>}
      {students.some((each) => room.boardOf(each)?.broken) && (
        <span class="badge">Casts are self-reported</span>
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
          {news.round?.open && (
            <button onClick={() => setDialog('end-round')}>End the round</button>
          )}
          {(Object.keys(DIALOGS) as (keyof typeof DIALOGS)[]).map((name) => (
            <button onClick={() => setDialog(name)}>{name}</button>
          ))}
        </div>
        <div class="row">
          <button onClick={() => changeView({ showsGrid: !showsGrid })}>
            {showsGrid
              ? 'Show the wall'
              : `Checklists${checklists.length > 0 ? ` (${checklists.length})` : ''}`}
          </button>
          {showsGrid ? (
            <>
              <button onClick={() => setDialog('course')}>Course file</button>
              <button onClick={() => changeView({ hidesNames: !hidesNames })}>
                {hidesNames ? 'Show names' : 'Hide names'}
              </button>
            </>
          ) : (
            <>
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
      <SaveReminder code={news.class} classKey={classKey} link={room.joined.link} />
      <div class="banners" aria-live="polite">
        <Problem failure={failure} />
        {news.paused && <p class="banner pause">Everyone is paused</p>}
        {lit?.game && (
          <p class="banner">
            Spotlight on {showsGrid && hidesNames ? 'a student' : <Name text={lit.name} />}{' '}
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
          {lit?.game ? (
            <Peek
              id={lit.game}
              credential={classKey}
              chance={students.find(({ game }) => game === lit.game)?.chance}
            />
          ) : (
            joined > 0 && <Wall {...{ room, students, reporters, unbuilt }} open={choose} />
          )}
          {(showsSide || joined === 0) && (
            <div class="side">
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
        <StudentDialog {...{ room, news, classKey, tile }} close={() => choose(undefined)} />
      )}
    </Page>
  );
}
