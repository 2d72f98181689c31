import { useEffect, useState } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import type { HandInDetail, HandInReport } from '../../sdk/index.js';
import { Problem } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import { Checklist } from './checklist.js';
import { changesSince, timeOf } from './history.js';
import { useHandIn, type Game, type Pass, type Summary } from './loading.js';
import { Printed, SourceViewer } from './source.js';
import type { Run } from './terminal-card.js';

interface Props {
  readonly pass: Pass;
  readonly summary: Summary;
  readonly earlier: Summary | undefined;
  readonly game: Game;
  readonly play: (run: Omit<Run, 'number'>) => void;
  /** For when the list has fallen behind. */
  readonly refresh: () => void;
}

export function VerdictCard({ pass, summary, earlier, game, play, refresh }: Props) {
  const { id } = summary;
  const { value: detail, failure } = useHandIn(pass, summary);
  const report = detail?.report;
  const [showsSource, setShowsSource] = useState(false);
  const needsSource = report !== undefined && (showsSource || !report.ok);
  const source = useLoaded(
    async (signal) =>
      needsSource
        ? api.handInSource(pass.code, pass.key, id, { signal, timeoutMs: 60_000 })
        : undefined,
    [needsSource],
  ).value?.files;
  useEffect(() => {
    if (detail && detail.state !== summary.state) refresh();
  }, [detail?.state]);
  const { better, worse } = changesSince(earlier, summary);
  const { guide } = game;
  const isAway = failure?.code === 'unreachable' || failure?.code === 'timeout';

  return (
    <section class="card">
      <div class="row spread">
        <h2>
          {guide.title}, handed in at {timeOf(summary.at)}
        </h2>
        <p class="row">
          <button class="primary" onClick={() => play({ handIn: id, guide })}>
            Play it
          </button>
          <button disabled={!report} onClick={() => setShowsSource(!showsSource)}>
            {showsSource ? 'Hide the source' : 'Source'}
          </button>
        </p>
      </div>
      <p class="standing" role="status">
        {isAway && !report
          ? 'The server cannot be reached just now. It has this hand-in, and goes on when it is back.'
          : describe(detail)}
      </p>
      {!isAway && <Problem failure={failure} />}
      {report && better.length > 0 && (
        <p class="good">Better than last time: {better.join(', ')}.</p>
      )}
      {report && worse.length > 0 && <p class="bad">Worse than last time: {worse.join(', ')}.</p>}
      {showsSource && report && <SourceViewer files={source} />}
      {report?.problem && <p class={report.isMachineFault ? 'warning' : 'bad'}>{report.problem}</p>}
      {report?.output && <Printed text={report.output} files={source} isOpen />}
      {detail && (
        <Checklist
          {...{ game, detail, source }}
          showMe={(rule, keys) => play({ handIn: id, guide, rule, keys })}
        />
      )}
      {report?.rubric && (
        <p class="hint">{`By the course's rubric, it has ${report.points.earned} of ${report.rubric.total} so far. Your mark comes from what you hand in on the course site.`}</p>
      )}
      {report && <Notes report={report} />}
    </section>
  );
}

function describe(detail: HandInDetail | undefined): string {
  if (!detail) return 'Loading…';
  const { state, place = 1, hasRunner, soFar = [], report } = detail;
  if (state === 'queued' && !hasRunner)
    return `No runner is there just now, so this hand-in waits, as number ${place} in the queue. It is safe, and is checked as soon as one is back.`;
  if (state === 'queued')
    return place === 1 ? 'It is next in the queue.' : `It is number ${place} in the queue.`;
  if (!report) return soFar.length === 0 ? 'Building it…' : 'Checking it, rule by rule…';
  if (report.isMachineFault) return 'It has not been checked. That is no fault of the program.';
  if (report.problem) return 'The referee could not play it.';
  const count = (wanted: string): number =>
    report.rules.filter(({ verdict }) => verdict === wanted).length;
  const [failed, unknown] = [count('fail'), count('unknown')];
  if (failed + unknown === 0) return `All ${report.rules.length} rules hold.`;
  const untested = unknown > 0 ? `, and ${unknown} could not be tested` : '';
  return `It breaks ${failed === 0 ? 'no rule' : counted(failed, 'rule')} of ${report.rules.length}${untested}.`;
}

export function Notes({
  report: { levels, problem, assumed = [], changed = [] },
}: {
  report: HandInReport;
}) {
  const faults = levels.flatMap(({ problems }) => problems);
  const notes = [...assumed, ...changed];
  return (
    <>
      {!problem && (
        <p class="hint">
          ✓ holds, ≈ another fair reading, ? not tested, ✕ fails.
          {levels.length === 0 && ' No level file came with it, so "Play it" uses one of ours.'}
        </p>
      )}
      {faults.length > 0 && (
        <details>
          <summary class="warn">The level files have {counted(faults.length, 'problem')}</summary>
          <pre translate={false} tabIndex={0}>
            {faults.join('\n')}
          </pre>
        </details>
      )}
      {notes.length > 0 && (
        <details>
          <summary>What the referee assumed, and changed in its copy</summary>
          {notes.map((note) => (
            <p>{note}</p>
          ))}
        </details>
      )}
    </>
  );
}
