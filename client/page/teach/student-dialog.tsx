import { useState } from 'preact/hooks';
import type { AttemptList, Attendee, StudentTile } from '../../sdk/index.js';
import { Peek } from '../class/peek.js';
import { Dialog } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import { isFairRace, RaceWarning, useControl, type DialogProps } from './dialogs.js';
import { HandInsButton } from './hand-ins.js';
import { NameControls } from './name-controls.js';
import { GameLink } from './results.js';

export function StudentDialog({
  room,
  news,
  classKey,
  close,
  tile,
  lit,
}: DialogProps & { tile: StudentTile; lit: () => void }) {
  const { student, name, game, released } = tile;
  const leaving = useControl(room, lit);
  const history = useLoaded(
    (signal) => api.attempts(news.class, classKey, student, { signal }),
    [game, room.boardOf(tile)?.status],
  );
  const { attempts, casts } = history.value ?? {};
  const [isWarning, setWarning] = useState(false);
  const isRacing = isFairRace(news) && !room.boardOf(tile)?.broken;
  const spotlight = (): void => leaving.control({ action: 'spotlight', student });
  return (
    <Dialog title={<Name text={name} />} close={close} wide>
      <div class="close-up">
        <Peek id={game} credential={classKey} chance={tile.chance} />
        <div class="side">
          <button class="primary" onClick={isRacing ? () => setWarning(true) : spotlight}>
            Spotlight
          </button>
          <HandInsButton {...{ news, classKey, student, name }} />
          <NameControls {...{ room, student, name, released, close }} />
          <Problem failure={leaving.failure ?? history.failure} />
          <Finished heading="Earlier attempts" games={attempts} />
          {casts && (
            <Finished heading={news.handIns ? 'Casts' : 'Casts, self-reported'} games={casts} />
          )}
        </div>
      </div>
      {isWarning && <RaceWarning close={() => setWarning(false)} confirm={spotlight} />}
    </Dialog>
  );
}

export function AttendeeDialog({
  room,
  news,
  classKey,
  close,
  attendee,
}: DialogProps & { attendee: Attendee }) {
  return (
    <Dialog title={<Name text={attendee.name} />} close={close}>
      <div class="fields">
        <p>
          {attendee.damaged
            ? "This student's game cannot be opened, because it is damaged or the server lacks its rules. They can join again under their name, which starts a new game."
            : `This student has joined just to watch${news.handIns ? ', or to hand in' : ''}.`}
        </p>
        <HandInsButton {...{ news, classKey }} {...attendee} />
        <NameControls {...{ room, close }} {...attendee} />
      </div>
    </Dialog>
  );
}

function Finished({ heading, games }: { heading: string; games: AttemptList['casts'] }) {
  const finished = games?.filter(({ status }) => status !== 'playing').reverse();
  return (
    <>
      <h3>{heading}</h3>
      {finished?.length === 0 && <p class="hint">None yet.</p>}
      <ul class="attempts">
        {finished?.map((attempt) => (
          <li>
            <Name text={attempt.level} />: {attempt.status} at turn {attempt.turns}.{' '}
            {attempt.broken?.[0] && <b class="bad">Broke {attempt.broken.join(', ')}. </b>}
            <GameLink {...attempt} />
          </li>
        ))}
      </ul>
    </>
  );
}
