import type { Checklist, ChecklistRow, Guide } from '../../sdk/index.js';
import { BoardText } from '../parts/board.js';
import { Dialog } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import type { DialogProps } from './dialogs.js';
import { HandInsButton } from './hand-ins.js';
import { NameControls } from './name-controls.js';

interface Props extends DialogProps {
  readonly row: ChecklistRow;
  /** Without it, every rule that has failed is shown. */
  readonly rule: string | undefined;
  readonly hidesNames: boolean;
}

export function EvidenceDialog({ room, news, classKey, close, row, rule, hidesNames }: Props) {
  const { student, name, released, ruleset, at, runs, handIn } = row;
  const { value, failure } = useLoaded(
    (signal) => api.checklist(news.class, classKey, student, { ruleset, signal }),
    [student, ruleset, at, row.isWaiting],
  );
  const shown = value?.rules.filter(({ id, verdict }) => (rule ? id === rule : verdict === 'fail'));
  // A program's output and a compiler's messages often hold their author's name.
  const output = (text: string | undefined) =>
    text && (
      <details open={!hidesNames}>
        <summary>What it printed{hidesNames && ', which may hold a name'}</summary>
        <pre translate={false}>{text}</pre>
      </details>
    );
  return (
    <Dialog title={<Name text={name} />} close={close} wide>
      <div class="evidence">
        <div class="row spread">
          <p class="hint">
            Run {runs}, {handIn ? 'refereed by the server, and handed in' : 'self-reported'} on{' '}
            {new Date(at).toLocaleString()}.
          </p>
          <HandInsButton {...{ news, classKey, student, name }} />
        </div>
        <Problem failure={failure} />
        {value?.problem && <p class="bad">{value.problem}</p>}
        {output(value?.output)}
        {shown?.length === 0 && !value?.problem && <p>No rule fails.</p>}
        {shown?.map(({ id, verdict, message, evidence }) => (
          <section>
            <h3>
              {id}: {room.joined.rules?.[ruleset]?.find((each) => each.id === id)?.demand}
            </h3>
            <p class={verdict === 'fail' ? 'bad' : undefined}>{message}</p>
            {evidence && <Boards evidence={evidence} guide={room.joined.guides[ruleset]} />}
            {evidence && !(evidence.square && evidence.after.length > 0) && output(evidence.output)}
          </section>
        ))}
        {!rule && (
          <div class="row">
            <NameControls {...{ room, student, name, released, close }} />
          </div>
        )}
      </div>
    </Dialog>
  );
}

type Evidence = NonNullable<Checklist['rules'][number]['evidence']>;

function Boards({ evidence, guide }: { evidence: Evidence; guide: Guide | undefined }) {
  const { keys, before, after, allowed = [], square } = evidence;
  const boards = [
    { label: 'Before', rows: before, marks: after.length > 0 ? [] : [square] },
    { label: keys === '' ? 'Drawn as' : `After "${keys.slice(-1)}"`, rows: after, marks: [square] },
    { label: 'Nearest allowed', rows: allowed, marks: [square] },
  ].filter(({ rows }) => rows.length > 0);
  return (
    <>
      <p>
        Keys:{' '}
        <code class="command" translate={false}>
          {keys || 'none'}
        </code>
      </p>
      <div class="boards">
        {boards.map((board) => (
          <figure>
            <figcaption>{board.label}</figcaption>
            {guide && <BoardText {...board} guide={guide} />}
          </figure>
        ))}
      </div>
    </>
  );
}
