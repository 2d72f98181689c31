import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { ClassControl, MonitoredClass, WatchedGame } from '../../../sdk/index.js';
import { Dialog } from '../../parts/dialog.js';
import { submitting } from '../../parts/forms.js';
import { Name } from '../../parts/name.js';
import { byName } from '../order.js';
import { PersonPicker } from '../person-picker.js';

interface Props {
  readonly room: MonitoredClass;
  readonly game: WatchedGame;
  readonly choose: (control: ClassControl) => void;
  readonly close: () => void;
}

export function HandOverDialog({ room, game, choose, close }: Props) {
  const present = [...room.students.filter((tile) => tile.game !== game.id), ...room.attendees]
    .filter(({ online, released }) => online && !released)
    .sort(byName);
  const give = (control: ClassControl): void => {
    close();
    choose(control);
  };
  const handTo = (to: string | null): void => give({ action: 'hand-over', to });
  const anybody = (): string | null =>
    present[Math.floor(Math.random() * present.length)]?.student ?? null;
  return (
    <Dialog title="Who steers?" close={close}>
      <form
        class="row"
        onSubmit={submitting((field) => give({ action: 'ask', seconds: Number(field('seconds')) }))}
      >
        <button class="primary">Let the hall steer</button>
        <label>
          a move every{' '}
          <input name="seconds" type="number" min={1} max={60} defaultValue="5" required /> seconds
        </label>
      </form>
      <p class="row">
        <button onClick={() => handTo(INSTRUCTOR)}>I steer</button>
        <button disabled={present.length === 0} onClick={() => handTo(anybody())}>
          A student at random
        </button>
        {game.latest('lecture')?.steerer && (
          <button onClick={() => handTo(null)}>
            Back to <Name text={game.joined.name} />
          </button>
        )}
      </p>
      <PersonPicker people={present} pick={({ student }) => handTo(student)} />
      <p class="hint">Once others have moved in it, this game counts in no ranking.</p>
    </Dialog>
  );
}
