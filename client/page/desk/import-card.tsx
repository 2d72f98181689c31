import { useState } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import { describePile, type Bundle } from '@mazecast/shared/marking/pile';
import type { NewPaper, Paper } from '../../sdk/index.js';
import type { Pass } from '../hand-in/loading.js';
import { listChosen, listDropped, refusal, type Readable } from '../hand-in/reading.js';
import { persisting } from '../hand-in/persisting.js';
import { useFileDrop } from '../parts/file-drop.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { asFailure, useAction } from '../server.js';
import { api } from '../whole-api.js';
import { openDownload, type Download } from './download.js';
import { useLeavingGuard } from './saving.js';

interface Props {
  readonly pass: Pass;
  readonly ruleset: string;
  readonly title: string;
  /** Those that are on the desk already. */
  readonly papers: readonly Paper[];
  readonly refresh: () => void;
}

const MOST_NAMED = 10;

/** Shows how a download has been read, and sends it once the marker agrees. */
export function ImportCard({ pass, ruleset, title, papers, refresh }: Props) {
  const isEmpty = papers.length === 0;
  const [reading, sending] = [useAction({ overlap: true }), useAction()];
  const [download, setDownload] = useState<Download>();
  const [status, setStatus] = useState('');
  /** The part of the last download that newer files have replaced. */
  const [older, setOlder] = useState<Download>();
  useLeavingGuard(sending.isBusy);
  const take = (dropped: Promise<Readable[]> | Readable[]): void =>
    reading.run(async () => {
      const all = await dropped;
      if (sending.isBusy)
        throw refusal('Wait until this download has been sent, and then drop the next.');
      setDownload(undefined);
      setOlder(undefined);
      setStatus('');
      setDownload(await openDownload(all));
    });
  useFileDrop((transfer) => take(listDropped(transfer, 'Drop the zip in its place.')));
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) take(listChosen([...input.files]));
    input.value = '';
  };

  const send = async (
    { pile, paperOf }: Download,
    signal: AbortSignal,
    goBack = false,
  ): Promise<void> => {
    const { bundles } = pile;
    const passedOver: Bundle[] = [];
    let unchanged = 0;
    for (const [at, bundle] of bundles.entries()) {
      const tell = (delay = ''): void =>
        setStatus(`Sending ${at + 1} of ${bundles.length}… ${delay}`);
      const add = (paper: Omit<NewPaper, 'ruleset'>) =>
        persisting(
          () =>
            api.addPaper(
              pass.code,
              pass.key,
              { ...paper, ruleset, goBack },
              { signal, timeoutMs: Infinity },
            ),
          tell,
        );
      tell();
      const paper = await paperOf(bundle);
      // One student's odd file names must not hold up the rest.
      const { isUnchanged, isOlder } = await add(paper).catch((error: unknown) => {
        const { code, message } = asFailure(error);
        if (code !== 'bad-message' && code !== 'too-large') throw error;
        return add({
          ...paper,
          files: [],
          pictures: [],
          problem: `The desk could not take its files. ${message}`.slice(0, 1000),
        });
      });
      unchanged += Number(isUnchanged);
      if (isOlder) passedOver.push(bundle);
    }
    refresh();
    setOlder(passedOver[0] && { pile: { ...pile, bundles: passedOver }, paperOf });
    setDownload(undefined);
    setStatus(
      `Sent ${counted(bundles.length, 'paper')}${unchanged > 0 ? `, of which ${unchanged} were unchanged and have kept their verdicts` : ''}.`,
    );
  };

  return (
    <section class={isEmpty || download || older ? 'card drop' : 'import'}>
      {isEmpty && <h2>Drop the course site's download here</h2>}
      {isEmpty && !download && (
        <p class="hint">
          It may come from Canvas, Moodle, Blackboard or Brightspace, zipped or not. Give the class
          its course file first, since that holds the rubric.
        </p>
      )}
      {download && describePile(download.pile).map((sentence) => <p>{sentence}</p>)}
      {download && !isEmpty && !sending.isBusy && <Overlap papers={papers} download={download} />}
      <p class="row">
        {download && !sending.isBusy && (
          <>
            <button class="primary" onClick={() => sending.run((signal) => send(download, signal))}>
              Mark them as {title}
            </button>
            <button onClick={() => setDownload(undefined)}>Cancel</button>
          </>
        )}
        {!download && (
          <label class={isEmpty ? 'button primary' : 'button'}>
            {isEmpty ? 'Choose the zip' : 'Add a download'}{' '}
            <input class="unseen" type="file" multiple onChange={chosen} />
          </label>
        )}
        <span role="status">{reading.isBusy ? 'Reading it…' : status}</span>
      </p>
      {older && !sending.isBusy && (
        <p class="warning">
          The desk has newer files for <Name text={namesIn(older)} />, and keeps those.{' '}
          <button onClick={() => sending.run((signal) => send(older, signal, true))}>
            Go back to the older files
          </button>
        </p>
      )}
      <Problem failure={reading.failure ?? sending.failure} />
    </section>
  );
}

function namesIn({ pile: { bundles } }: Download): string {
  const names = bundles.slice(0, MOST_NAMED).map(({ student }) => student.name);
  const rest = bundles.length - names.length;
  return names.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function Overlap({ papers, download }: { papers: readonly Paper[]; download: Download }) {
  const here = new Set(papers.map(({ bundle }) => `${bundle.site} ${bundle.student.id}`));
  const { length } = download.pile.bundles.filter(({ site, student }) =>
    here.has(`${site} ${student.id}`),
  );
  return length > 0 ? (
    <p>The desk has {length} of them already. Where their files differ, these take their place.</p>
  ) : (
    <p class="warning">
      None of them is on the desk yet. If this is another assignment, export the marks and clear the
      desk first.
    </p>
  );
}
