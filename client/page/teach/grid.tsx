import { useState } from 'preact/hooks';
import type { ChecklistRow } from '../../sdk/index.js';
import { Name } from '../parts/name.js';
import { CopyButton } from '../parts/share.js';
import type { DialogProps } from './dialogs.js';
import { EvidenceDialog } from './evidence.js';
import { RunAgain } from './hand-ins.js';
import { byName } from './order.js';

type Props = Omit<DialogProps, 'close'>;

const SIGNS = { pass: '✓', variant: '≈', fail: '✕', unknown: '?' };
const STANDINGS = [
  'with no failed rule',
  'with failures',
  'not fully tested',
  'not running',
  'from earlier lessons',
] as const;
const MOST_COMMON = 3;
/** A rule that has failed in so many runs in a row has its student stuck. */
const STUCK_RUNS = 3;

const count = ({ verdicts }: ChecklistRow, wanted: keyof typeof SIGNS): number =>
  Object.values(verdicts).filter((verdict) => verdict === wanted).length;
const longestFailure = ({ failedRuns }: ChecklistRow): number =>
  Math.max(0, ...Object.values(failedRuns));

/** How a program stands, in the words of the grid's heading. */
function standingOf(row: ChecklistRow, lesson: number): (typeof STANDINGS)[number] {
  if (row.lesson !== lesson) return 'from earlier lessons';
  if (row.hasProblem) return 'not running';
  if (count(row, 'fail') > 0) return 'with failures';
  return count(row, 'unknown') > 0 ? 'not fully tested' : 'with no failed rule';
}

function noteOn({ handIn, isWaiting, isStale }: ChecklistRow): string {
  if (!handIn) return 'self-reported';
  if (isWaiting) return 'being checked';
  return isStale ? 'earlier course file' : '';
}

const ORDERS: Record<string, (a: ChecklistRow, b: ChecklistRow) => number> = {
  'Most stuck': (a, b) =>
    Number(b.hasProblem) - Number(a.hasProblem) ||
    longestFailure(b) - longestFailure(a) ||
    count(b, 'fail') - count(a, 'fail') ||
    count(b, 'unknown') - count(a, 'unknown'),
  Name: byName,
};

/** Students by rules, from the server's verdicts and the checklists that their own referees have sent. */
export function Grid(props: Props & { hidesNames: boolean }) {
  const { room, news, hidesNames } = props;
  const [order, setOrder] = useState('Most stuck');
  const [chosen, choose] = useState<{ student: string; ruleset: string; rule?: string }>();
  const rows = room.allChecklists
    .map((row) => (hidesNames ? { ...row, name: `Student ${row.number ?? ''}` } : row))
    .sort(ORDERS[order])
    .sort((a, b) => Number(b.lesson === news.lesson) - Number(a.lesson === news.lesson));
  const row = rows.find(
    ({ student, ruleset }) => student === chosen?.student && ruleset === chosen.ruleset,
  );
  const hasVerdicts = rows.some(({ handIn }) => handIn);
  if (rows.length === 0) {
    const games = Object.keys(room.joined.rules ?? {});
    const command = `mazecast referee GAME --class ${room.joined.link} --name NAME`;
    return (
      <section class="card checklists">
        <h2>No checklists yet</h2>
        {news.handIns && (
          <p>Students join the class, choose "Hand in my program", and drop their project.</p>
        )}
        <p>
          {news.handIns ? 'Or each' : 'Each'} student runs this in their program's folder. GAME is{' '}
          {games.join(' or ')}.
          {document.querySelector('meta[name=game]') &&
            ' For a game of your own, they need its folder too, and add --game with it.'}
        </p>
        <p class="row">
          <code class="command" translate={false}>
            {command}
          </code>{' '}
          <CopyButton text={command} label="Copy" />
        </p>
      </section>
    );
  }
  return (
    <section class="checklists" aria-label={`Checklists of ${news.name}`}>
      <p class="row spread">
        <span class="hint">
          {hasVerdicts
            ? `Refereed by the server, unless a row says "self-reported"`
            : "Self-reported from the students' computers"}
          ; marks come from the course site's download. ✓ holds, ≈ another fair reading, ? not
          tested, ✕ fails. A number in a cell counts failed runs in a row.
        </span>
        <label>
          Order{' '}
          <select value={order} onChange={(event) => setOrder(event.currentTarget.value)}>
            {Object.keys(ORDERS).map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </label>
      </p>
      <RunAgain {...{ room, news }} />
      {Object.entries(room.joined.rules ?? {}).map(([ruleset, rules]) => (
        <GameGrid
          title={room.joined.guides[ruleset]?.title ?? ruleset}
          rules={rules}
          rows={rows.filter((each) => each.ruleset === ruleset)}
          open={(student, rule) => choose({ student, ruleset, rule })}
          lesson={news.lesson ?? 1}
          hasVerdicts={hasVerdicts}
        />
      ))}
      {row && (
        <EvidenceDialog {...props} row={row} rule={chosen?.rule} close={() => choose(undefined)} />
      )}
    </section>
  );
}

interface GameGridProps {
  readonly title: string;
  readonly rules: readonly { readonly id: string; readonly demand: string }[];
  readonly rows: readonly ChecklistRow[];
  readonly lesson: number;
  /** Whether any row is the server's, so that the others must be told apart. */
  readonly hasVerdicts: boolean;
  readonly open: (student: string, rule?: string) => void;
}

function GameGrid({ title, rules, rows, lesson, hasVerdicts, open }: GameGridProps) {
  if (rows.length === 0) return null;
  const today = rows.filter((row) => row.lesson === lesson);
  const columns = rules
    .filter(({ id }) => rows.some(({ verdicts }) => id in verdicts))
    .map((rule) => ({
      ...rule,
      failing: today.filter(({ verdicts }) => verdicts[rule.id] === 'fail').length,
    }));
  const common = columns
    .filter(({ failing }) => failing > 0)
    .sort((a, b) => b.failing - a.failing)
    .slice(0, MOST_COMMON);
  const standings = STANDINGS.flatMap((standing, index) => {
    const { length } = rows.filter((row) => standingOf(row, lesson) === standing);
    return length > 0 || index < 2 ? `${length} ${standing}` : [];
  });
  return (
    <>
      <h2>
        {title}: {standings.join(', ')}
      </h2>
      {common.length > 0 && (
        <ol class="common" aria-label="Most often broken">
          {common.map(({ id, demand, failing }) => (
            <li>
              <b class="bad">
                {failing} of {today.length}: {id}
              </b>{' '}
              {demand}
            </li>
          ))}
        </ol>
      )}
      <div class="table" tabIndex={0} role="region" aria-label={`${title}, students by rules`}>
        <table class={rows.length > 20 ? 'grid dense' : 'grid'}>
          <thead>
            <tr>
              <th>
                Rule <b class="hint">Students failing</b>
              </th>
              {columns.map(({ id, demand, failing }) => (
                <th title={demand}>
                  {id} <b class={failing > 0 ? 'bad' : 'hint'}>{failing}</b>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.student} class={row.lesson === lesson ? undefined : 'earlier'}>
                <th scope="row">
                  <button class="quiet" onClick={() => open(row.student)}>
                    {row.lesson !== lesson && <small>Lesson {row.lesson}: </small>}
                    <Name text={row.name} />
                  </button>
                  {hasVerdicts && <small class="hint">{noteOn(row)}</small>}
                </th>
                {row.hasProblem ? (
                  <td class="stuck" colSpan={Math.max(1, columns.length)}>
                    <button onClick={() => open(row.student)}>It could not be played</button>
                  </td>
                ) : (
                  columns.map(({ id }) => <Cell row={row} rule={id} open={open} />)
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Cell({
  row,
  rule,
  open,
}: { row: ChecklistRow; rule: string } & Pick<GameGridProps, 'open'>) {
  const [verdict, runs = 0] = [row.verdicts[rule], row.failedRuns[rule]];
  if (!verdict) return <td />;
  if (verdict === 'pass') return <td class="pass">{SIGNS.pass}</td>;
  return (
    <td class={verdict === 'fail' && runs >= STUCK_RUNS ? 'fail stuck' : verdict}>
      <button
        aria-label={`${row.name}, ${rule}: ${verdict}`}
        onClick={() => open(row.student, rule)}
      >
        {SIGNS[verdict]}
        {verdict === 'fail' && runs > 1 && ` ${runs}`}
      </button>
    </td>
  );
}
