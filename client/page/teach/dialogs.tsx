import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import type { ClassControl, Message, MonitoredClass } from '../../sdk/index.js';
import { myLevels } from '../lobby/my-levels.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { useOptionFields } from '../parts/option-fields.js';
import { Problem } from '../parts/page.js';
import { api, useAction, useLoaded } from '../server.js';

export interface DialogProps {
  readonly room: MonitoredClass;
  readonly news: Message<'class'>;
  readonly classKey: string;
  readonly close: () => void;
}

/** Sends a control, and closes the dialog once it has been accepted. Such a dialog sends only one at a time. */
export function useControl(room: MonitoredClass, done?: () => void) {
  const { run, failure } = useAction({ overlap: done === undefined });
  const send = (control: ClassControl) => room.control(control, { timeoutMs: 15_000 }).then(done);
  return { failure, run, send, control: (control: ClassControl) => run(() => send(control)) };
}

export function isFairRace({ round }: Message<'class'>): boolean {
  return round?.open === true && round.sharedSeed;
}

interface WarningProps {
  readonly yes?: string;
  readonly close: () => void;
  readonly confirm: () => void;
  readonly children?: ComponentChildren;
}

/** Asked before anything that shows one student's game to the others during a fair race. */
export function RaceWarning({ yes = 'Show it anyway', close, confirm, children }: WarningProps) {
  return (
    <Confirm question="Give the fair race away?" yes={yes} close={close} confirm={confirm}>
      <div class="fields">
        <p>
          Everybody has the same monsters in this round, so whoever sees another game learns where
          they will go.{children}
        </p>
      </div>
    </Confirm>
  );
}

/** Takes a level's link, whatever a mail program has added to its end, or the bare id. */
function levelIdIn(link: string): string {
  const id = /^(?:.*\/levels?\/)?([^/?#]+)\/*(?:[?#].*)?$/.exec(link)?.[1];
  if (id) return id;
  throw new MazecastError(
    'no-level',
    'That is not the link of a level. Such a link ends in "/level/" and the level\'s id.',
  );
}

export function RoundDialog({ room, news, close }: DialogProps) {
  const { run, send, failure } = useControl(room, close);
  const levels = useLoaded((signal) => api.levels({ signal }), []);
  const { levels: listed = [], guides = {} } = levels.value ?? {};
  const [choice = listed[0]?.id, choose] = useState<string>();
  const [link, setLink] = useState('');
  // The game of a shared level is not known before it is loaded, so it gets every game's fields.
  const known = link === '' ? listed.find(({ id }) => id === choice) : undefined;
  const options = useOptionFields(
    Object.fromEntries(Object.entries(guides).filter(([id]) => !known || id === known.ruleset)),
    news.editions,
  );
  const start = (field: (name: string) => string): void =>
    run(async () => {
      const level = link === '' ? field('level') : levelIdIn(link);
      const { ruleset } = known ?? (await api.level(level));
      await send({
        action: 'start-round',
        level,
        floors: Number(field('floors')) || undefined,
        ...options.choicesFor(ruleset),
        sharedSeed: field('shared') !== '',
      });
    });
  return (
    <Dialog title="Start a round" close={close}>
      <form class="fields" onSubmit={submitting(start)}>
        <label>
          Level{' '}
          <select name="level" required onChange={(event) => choose(event.currentTarget.value)}>
            {[...listed, ...myLevels()].map(({ id, name }) => (
              <option value={id} translate={false}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          or a shared level's link{' '}
          <input name="link" onInput={(event) => setLink(event.currentTarget.value.trim())} />
        </label>
        {known?.floors !== 1 && (
          <label>
            Floors <input name="floors" type="number" min={1} max={50} placeholder="all" />
          </label>
        )}
        {options.fields}
        <label>
          <input name="shared" type="checkbox" /> Fair race: one hidden seed for all
        </label>
        <p class="hint">
          A fair race ranks first attempts only, and turns watching off until it ends, so keep the
          wall off the projector. Any round ends the games being played.
        </p>
        <Problem failure={failure ?? levels.failure} />
        <button class="primary">Start the round</button>
      </form>
    </Dialog>
  );
}

export function AnnounceDialog({ room, close }: DialogProps) {
  const { control, failure } = useControl(room, close);
  return (
    <Dialog title="Announce" close={close}>
      <form
        class="fields"
        onSubmit={submitting((field) => control({ action: 'announce', text: field('text') }))}
      >
        <input name="text" aria-label="Announcement" required maxLength={280} size={40} autofocus />
        <Problem failure={failure} />
        <button class="primary">Send to everyone</button>
      </form>
    </Dialog>
  );
}

export function NewLessonDialog({ room, close }: DialogProps) {
  const { control, failure } = useControl(room, close);
  const begin = (field: (name: string) => string): void =>
    control({ action: 'new-lesson', releaseNames: field('release') !== '' });
  return (
    <Dialog title="New lesson" close={close}>
      <form class="fields" onSubmit={submitting(begin)}>
        <p>
          This ends the round and all games, and takes down the announcement. Earlier results are
          kept, under their own lesson and date.
        </p>
        <label>
          <input name="release" type="checkbox" /> Release all names
        </label>
        <p class="hint">
          Tick this if the computers have been wiped since the last lesson, or if students sit at
          other ones. Each student then types their name again, and keeps their results.
        </p>
        <Problem failure={failure} />
        <button class="primary">Begin the lesson</button>
      </form>
    </Dialog>
  );
}
