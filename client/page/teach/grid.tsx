import { useState } from 'preact/hooks';
import type { ChecklistRow } from '../../sdk/index.js';
import { Name } from '../parts/name.js';
import { CopyButton } from '../parts/share.js';
import type { DialogProps } from './dialogs.js';
import { EvidenceDialog } from './evidence.js';
import { byName } from './order.js';

type Props = Omit<DialogProps, 'close'>;

const SIGNS = { pass: '✓', variant: '≈', fail: '✕', unknown: '?' };
const MOST_COMMON = 3;
/** A rule that has failed in so many runs in a row has its student stuck. */
const STUCK_RUNS = 3;

const failures = ({ verdicts }: ChecklistRow): number =>
  Object.values(verdicts).filter((verdict) => verdict === 'fail').length;
const longestFailure = ({ failedRuns }: ChecklistRow): number =>
  Math.max(0, ...Object.values(failedRuns));

const ORDERS: Record<string, (a: ChecklistRow, b: ChecklistRow) => number> = {
  'Most stuck': (a, b) =>
    Number(b.hasProblem) - Number(a.hasProblem) ||
    longestFailure(b) - longestFailure(a) ||
    failures(b) - failures(a),
  Name: byName,
};

/** Students by rules, from the checklists that their own referees have sent. */
export function Grid(props: Props & { hidesNames: boolean }) {
  const { room, news, hidesNames } = props;
  const [order, setOrder] = useState('Most stuck');
  const [chosen, choose] = useState<{ student: string; rule?: string }>();
  const all = room.checklists;
  // The numbers go by the students' random ids, so they say nothing of who is who.
  const ids = all.map(({ student }) => student).sort();
  const rows = all
    .map((row) => (hidesNames ? { ...row, name: `Student ${ids.indexOf(row.student) + 1}` } : row))
    .sort(ORDERS[order]);
  const row = rows.find(({ student }) => student === chosen?.student);
  if (rows.length === 0) {
    const command = `mazecast referee GAME --class ${room.joined.link} --name NAME`;
    return (
      <section class="card checklists">
        <h2>No checklists yet</h2>
        <p>
          Each student runs this in their program's folder. GAME is{' '}
          {Object.keys(room.joined.rules ?? {}).join(' or ')}.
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
          Self-reported from the students' computers; marks come from{' '}
          <code translate={false}>mazecast mark</code>. ✓ holds, ≈ another fair reading, ? not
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
      {Object.entries(room.joined.rules ?? {}).map(([ruleset, rules]) => (
        <GameGrid
          title={room.joined.guides[ruleset]?.title ?? ruleset}
          rules={rules}
          rows={rows.filter((each) => each.ruleset === ruleset)}
          open={(student, rule) => choose({ student, rule })}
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
  readonly open: (student: string, rule?: string) => void;
}

function GameGrid({ title, rules, rows, open }: GameGridProps) {
  if (rows.length === 0) return null;
  const columns = rules
    .filter(({ id }) => rows.some(({ verdicts }) => id in verdicts))
    .map((rule) => ({
      ...rule,
      failing: rows.filter(({ verdicts }) => verdicts[rule.id] === 'fail').length,
    }));
  const common = columns
    .filter(({ failing }) => failing > 0)
    .sort((a, b) => b.failing - a.failing)
    .slice(0, MOST_COMMON);
  const done = rows.filter((row) => !row.hasProblem && failures(row) === 0).length;
  const unbuilt = rows.filter(({ hasProblem }) => hasProblem).length;
  return (
    <>
      <h2>
        {title}: {done} with no failed rule, {rows.length - done - unbuilt} with failures
        {unbuilt > 0 && `, ${unbuilt} not running`}
      </h2>
      {common.length > 0 && (
        <ol class="common" aria-label="Most often broken">
          {common.map(({ id, demand, failing }) => (
            <li>
              <b class="bad">
                {failing} of {rows.length}: {id}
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
              <tr key={row.student}>
                <th scope="row">
                  <button class="quiet" onClick={() => open(row.student)}>
                    <Name text={row.name} />
                  </button>
                </th>
                {row.hasProblem ? (
                  <td class="stuck" colSpan={Math.max(1, columns.length)}>
                    <button onClick={() => open(row.student)}>It does not build or run</button>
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
    <td class={runs >= STUCK_RUNS ? 'fail stuck' : verdict}>
      <button
        aria-label={`${row.name}, ${rule}: ${verdict}`}
        onClick={() => open(row.student, rule)}
      >
        {SIGNS[verdict]}
        {runs > 1 && ` ${runs}`}
      </button>
    </td>
  );
}
