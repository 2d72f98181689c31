import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Guide, HandInDetail, HandInReport, HandInSource } from '../../sdk/index.js';
import { BoardText } from '../parts/board.js';
import type { Game } from './loading.js';
import { Printed } from './source.js';

type Reported = HandInReport['rules'][number];
type Evidence = NonNullable<Reported['evidence']>;

const VERDICTS = {
  pass: ['✓', 'holds'],
  variant: ['≈', 'another fair reading'],
  fail: ['✕', 'fails'],
  unknown: ['?', 'not tested'],
  open: ['·', 'not checked yet'],
} as const;

interface Props {
  readonly game: Game;
  readonly detail: HandInDetail;
  readonly source: HandInSource['files'] | undefined;
  readonly showMe: (rule: string, keys: string) => void;
}

export function Checklist({ game, detail: { report, soFar }, source, showMe }: Props) {
  const rules: readonly (Game['rules'][number] & Partial<Reported>)[] =
    report?.rules.filter(({ verdict }) => !report.problem || verdict === 'fail') ??
    game.rules.map((rule) => ({ ...rule, ...soFar?.find(({ id }) => id === rule.id) }));
  // Once it is done, what needs mending comes first.
  const isFailed = (rule: (typeof rules)[number]): number =>
    Number(!!report && rule.verdict === 'fail');
  return (
    <ul class="rules" aria-label="Checklist">
      {rules
        .toSorted((a, b) => isFailed(b) - isFailed(a))
        .map((rule) => (
          <RuleLine key={rule.id} {...{ rule, source, showMe }} guide={game.guide} />
        ))}
    </ul>
  );
}

interface LineProps extends Pick<Props, 'source' | 'showMe'> {
  readonly rule: Game['rules'][number] & {
    readonly [Field in keyof Reported]?: Reported[Field] | undefined;
  };
  readonly guide: Guide;
  /** A marker's verdict, which takes the place of the referee's. */
  readonly decided?: 'pass' | 'fail' | undefined;
  readonly children?: ComponentChildren;
}

export function RuleLine({ rule, guide, decided, source, showMe, children }: LineProps) {
  const { id, demand, verdict = 'open', message, evidence } = rule;
  const [sign, meaning] = VERDICTS[decided ?? verdict];
  return (
    <li class={decided ?? verdict}>
      <b class="sign" role="img" aria-label={meaning} title={meaning}>
        {sign}
      </b>
      <div>
        <p>
          <b translate={false}>{id}</b> {demand}
        </p>
        {verdict !== 'pass' && message && (
          <p class={verdict === 'fail' ? 'bad' : 'hint'}>{message}</p>
        )}
        {evidence && verdict === 'fail' && (
          <>
            <Steps evidence={evidence} guide={guide} />
            {evidence.floors && (
              <p>
                <button onClick={() => showMe(id, evidence.keys)}>Show me</button>{' '}
                <span class="hint">runs the program on this level.</span>
              </p>
            )}
            {evidence.output && (
              <Printed text={evidence.output} files={source} isOpen={evidence.after.length === 0} />
            )}
          </>
        )}
        {children}
      </div>
    </li>
  );
}

/** The boards that led to a fault, two at a time. It begins at the fault. */
function Steps({ evidence, guide }: { evidence: Evidence; guide: Guide }) {
  const { keys, boards = [], square, floors, allowed } = evidence;
  // A crash draws no board, and is a step all the same.
  const steps =
    boards.at(-1)?.turn === keys.length ? boards : [...boards, { turn: keys.length, rows: [] }];
  const last = steps.length - 1;
  const [at, setAt] = useState(last);
  const [before, now = { turn: 0, rows: [] }] = [steps[at - 1], steps[at]];
  const typed = keys.slice(before?.turn ?? Math.max(0, now.turn - 1), now.turn);
  const first = now.turn === 0 && floors?.[0] ? { label: 'The level', rows: floors[0] } : undefined;
  const left = before ? { label: 'Before', rows: before.rows } : first;
  const label = typed === '' ? 'Drawn as' : `After "${typed.slice(-20)}"`;
  const marks = at === last ? [square] : [];
  return (
    <div class="steps">
      <div class="boards">
        {left && (
          <figure>
            <figcaption>{left.label}</figcaption>
            <BoardText {...left} guide={guide} marks={now.rows.length === 0 ? marks : []} />
          </figure>
        )}
        <figure>
          <figcaption>{label}</figcaption>
          {now.rows.length > 0 ? (
            <BoardText {...{ label, guide, marks }} rows={now.rows} />
          ) : (
            <p class="hint">No board was drawn.</p>
          )}
        </figure>
        {allowed && at === last && (
          <figure>
            <figcaption>Nearest allowed</figcaption>
            <BoardText {...{ guide, marks }} label="Nearest allowed" rows={allowed} />
          </figure>
        )}
      </div>
      {last > 0 && (
        <p class="row">
          <button
            class="step"
            aria-label="One key back"
            disabled={at === 0}
            onClick={() => setAt(at - 1)}
          >
            ◀
          </button>
          <input
            type="range"
            aria-label="Step through the keys"
            max={last}
            value={at}
            onInput={(event) => setAt(event.currentTarget.valueAsNumber)}
          />
          <button
            class="step"
            aria-label="One key on"
            disabled={at === last}
            onClick={() => setAt(at + 1)}
          >
            ▶
          </button>
          <span class="hint">
            Key {now.turn} of {keys.length}
          </span>
        </p>
      )}
    </div>
  );
}
