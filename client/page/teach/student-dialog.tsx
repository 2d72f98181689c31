import { useState } from 'preact/hooks';
import type { StudentTile } from '../../sdk/index.js';
import { Peek } from '../class/peek.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { api, useLoaded } from '../server.js';
import { useControl } from './dialogs.js';
import type { DialogProps } from './dialogs.js';
import { GameLink } from './results.js';

export function StudentDialog({
  room,
  news,
  classKey,
  close,
  tile,
}: DialogProps & { tile: StudentTile }) {
  const { student, name, game, released } = tile;
  const staying = useControl(room);
  const leaving = useControl(room, close);
  const [isAsking, setAsking] = useState(false);
  const history = useLoaded(
    (signal) => api.attempts(news.class, classKey, student, { signal }),
    [game, room.boardOf(tile)?.status],
  );
  const finished = history.value?.attempts.filter(({ status }) => status !== 'playing').reverse();
  return (
    <Dialog title={name} close={close} wide>
      <div class="close-up">
        <Peek id={game} credential={classKey} chance={tile.chance} />
        <div class="side">
          <button class="primary" onClick={() => leaving.control({ action: 'spotlight', student })}>
            Spotlight
          </button>
          <form
            class="row"
            onSubmit={submitting((field) =>
              staying.control({ action: 'rename', student, name: field('name') }),
            )}
          >
            <input
              name="name"
              aria-label="New name"
              placeholder="New name"
              required
              maxLength={64}
              size={12}
            />
            <button>Rename</button>
          </form>
          <button
            disabled={released}
            onClick={() => staying.control({ action: 'release', student })}
          >
            {released ? 'Released: they can join again' : 'Release the name for another device'}
          </button>
          <button onClick={() => setAsking(true)}>Remove from the class</button>
          <Problem failure={staying.failure ?? leaving.failure ?? history.failure} />
          <h3>Earlier attempts</h3>
          {finished?.length === 0 && <p class="hint">None yet.</p>}
          <ul class="attempts">
            {finished?.map((attempt) => (
              <li>
                {attempt.level}: {attempt.status} at turn {attempt.turns}. <GameLink {...attempt} />
              </li>
            ))}
          </ul>
        </div>
      </div>
      {isAsking && (
        <Confirm
          question={`Remove ${name} from the wall and the results?`}
          yes="Remove"
          close={() => setAsking(false)}
          confirm={() => leaving.control({ action: 'remove', student })}
        />
      )}
    </Dialog>
  );
}
