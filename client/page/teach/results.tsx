import { useMemo, useState } from 'preact/hooks';
import {
  inPercent,
  inPoints,
  outcomeOf,
  resultLines,
  switchesOf,
  type ResultLine,
} from '@mazecast/shared/protocol/result-lines';
import { Dialog } from '../parts/dialog.js';
import { download } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useAction, useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import type { DialogProps } from './dialogs.js';

const HEADINGS = [
  'Student',
  'Round',
  'Rank',
  'Level',
  'Attempts',
  'Outcome',
  'Turns',
  'Progress',
  'Time',
  'Chance given away',
  'Date',
  'Game',
];
const PATIENTLY = { timeoutMs: 120_000 };
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const DAY = new Intl.DateTimeFormat([], { dateStyle: 'medium' });

export function ResultsDialog({ news, classKey, close }: DialogProps) {
  const code = news.class;
  const { value, failure } = useLoaded(
    (signal) => api.results(code, classKey, { ...PATIENTLY, signal }),
    [],
  );
  const lines = useMemo(() => value && resultLines(value), [value]);
  const current = news.lesson ?? 1;
  const lessons = new Map<number, string | null>([[current, null]]);
  for (const { lesson, date } of lines?.toReversed() ?? []) lessons.set(lesson, date);
  const tall = new Set(
    lines?.filter(({ options }) => (options?.floors ?? 1) > 1).map(({ level }) => level),
  );
  const [chosen, choose] = useState<number>();
  const shown = chosen ?? current;
  const shownLines = lines?.filter(({ lesson }) => lesson === shown);
  const saving = useAction();
  const saveXlsx = async (): Promise<void> =>
    download(`mazecast-${code}.xlsx`, await api.resultsXlsx(code, classKey, PATIENTLY), XLSX);
  const saveCsv = async (): Promise<void> =>
    download(`mazecast-${code}.csv`, await api.resultsCsv(code, classKey, PATIENTLY), 'text/csv');
  return (
    <Dialog title="Results" close={close} wide>
      <p class="row">
        <button class="primary" onClick={() => saving.run(saveXlsx)}>
          Download for Excel
        </button>
        <button onClick={() => saving.run(saveCsv)}>Download CSV</button>
        {lessons.size > 1 && (
          <select
            aria-label="Lesson"
            value={shown}
            onChange={(event) => choose(Number(event.currentTarget.value))}
          >
            {[...lessons].map(([lesson, date]) => (
              <option value={lesson}>
                Lesson {lesson}
                {date && `, ${DAY.format(new Date(date))}`}
              </option>
            ))}
          </select>
        )}
        <span class="hint" role="status">
          {saving.isBusy
            ? 'Preparing the file…'
            : lessons.size > 1 && 'A download holds every lesson.'}
        </span>
      </p>
      <Problem failure={failure ?? saving.failure} />
      {shownLines?.some(({ isUnreadable }) => isUnreadable) && (
        <p class="warning">
          These results are incomplete. An unreadable attempt is damaged, or the server lacks the
          rules that it was played by.
        </p>
      )}
      {shownLines?.some(({ unreviewed }) => unreviewed) && (
        <p class="warning" role="status">
          The server could not work out every chance given away just now. Open this again later.
        </p>
      )}
      {!lines && !failure && <p role="status">Working out the results…</p>}
      {shownLines?.length === 0 && (
        <p>{`Nobody has played ${lessons.size > 1 ? `in lesson ${shown} ` : ''}yet.`}</p>
      )}
      {shownLines && shownLines.length > 0 && (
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
              {shownLines.map((line) => (
                <Line line={line} hasFloors={tall.has(line.level)} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Dialog>
  );
}

function Line({ line, hasFloors }: { line: ResultLine; hasFloors: boolean }) {
  const { options, progress, seconds, givenAway, date, game, status } = line;
  const floors = options?.floors ?? 1;
  const terms = [
    options && hasFloors && `${floors} ${floors === 1 ? 'floor' : 'floors'}`,
    switchesOf(line),
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <tr>
      <th scope="row" class="name">
        <Name text={line.student} />
      </th>
      <td>{line.round ?? 'free play'}</td>
      <td>{line.rank}</td>
      <td>
        <Name text={line.level} />
        {terms && ` (${terms})`}
      </td>
      <td>{line.attempts}</td>
      <td>
        {outcomeOf(line)}
        {line.steered && ', steered'}
      </td>
      <td>{line.turns}</td>
      <td>{progress !== undefined && `${inPercent(progress)}%`}</td>
      <td>
        {seconds !== undefined &&
          `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`}
      </td>
      <td>
        {typeof givenAway === 'number'
          ? `${inPoints(givenAway).toFixed(1)} points`
          : line.unreviewed && 'not yet known'}
      </td>
      <td>{date && DAY.format(new Date(date))}</td>
      <td>{game && status && <GameLink game={game} status={status} />}</td>
    </tr>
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
