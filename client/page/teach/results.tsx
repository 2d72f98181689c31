import { Dialog } from '../parts/dialog.js';
import { download } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { api, useAction, useLoaded } from '../server.js';
import type { DialogProps } from './dialogs.js';

const HEADINGS = [
  'Student',
  'Round',
  'Rank',
  'Level',
  'Attempts',
  'Outcome',
  'Turns',
  'Time',
  'Chance given away',
  'Game',
];
const PATIENTLY = { timeoutMs: 120_000 };

export function ResultsDialog({ news, classKey, close }: DialogProps) {
  const { value, failure } = useLoaded(
    (signal) => api.results(news.class, classKey, { ...PATIENTLY, signal }),
    [],
  );
  const saving = useAction();
  const save = async (): Promise<void> =>
    download(
      `mazecast-${news.class}.csv`,
      await api.resultsCsv(news.class, classKey, PATIENTLY),
      'text/csv',
    );
  return (
    <Dialog title="Results" close={close} wide>
      <p>
        <button class="primary" onClick={() => saving.run(save)}>
          Download CSV
        </button>
      </p>
      <Problem failure={failure ?? saving.failure} />
      <div class="table" tabIndex={0} role="group" aria-label="Results table">
        <table>
          <thead>
            <tr>
              {HEADINGS.map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {value?.results.map((row) => (
              <tr>
                <th scope="row">{row.student}</th>
                <td>{row.round ?? 'free play'}</td>
                <td>{row.rank}</td>
                <td>{row.level}</td>
                <td>{row.attempts}</td>
                <td>{row.status === 'playing' ? 'unfinished' : row.status}</td>
                <td>{row.turns}</td>
                <td>{`${Math.floor(row.seconds / 60)}:${`${row.seconds % 60}`.padStart(2, '0')}`}</td>
                <td>{row.givenAway !== null && `${(row.givenAway * 100).toFixed(1)} points`}</td>
                <td>
                  <GameLink {...row} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

/** Relative, so that it opens at the address under which this browser remembers the key. */
export function GameLink({ game, status }: { game: string; status: string }) {
  return (
    <a href={`${status === 'playing' ? 'watch' : 'replay'}/${game}`} target="_blank">
      {status === 'playing' ? 'Watch' : 'Replay'}
    </a>
  );
}
