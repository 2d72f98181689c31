import { useRef, useState } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import type { HandInList } from '../../sdk/index.js';
import { useFileDrop } from '../parts/file-drop.js';
import { Problem } from '../parts/page.js';
import { useAction } from '../server.js';
import { api } from '../whole-api.js';
import type { Pass } from './loading.js';
import { persisting } from './persisting.js';
import { chosenProject, droppedProject, guessGame, type Project } from './project.js';

interface Props {
  readonly pass: Pass;
  readonly list: HandInList;
  readonly accepted: (id: string) => void;
}

type Step = (signal: AbortSignal) => Promise<void>;

/** Takes a project, works out its game, and sends it. */
export function DropCard({ pass, list: { games, languages }, accepted }: Props) {
  const sending = useAction();
  const [last, setLast] = useState<{ project: Project; ruleset?: string }>();
  const [delay, setDelay] = useState<string>();
  /** What was dropped while something else was being sent. */
  const next = useRef<Step>(undefined);

  const send = async (project: Project, ruleset: string, signal: AbortSignal): Promise<void> => {
    const handIn = { ruleset, files: project.files };
    const options = { signal, timeoutMs: Infinity };
    const { id } = await persisting(() => {
      if (next.current) throw new Error('A newer drop takes its place.');
      return api.handIn(pass.code, pass.key, handIn, options);
    }, setDelay);
    setLast({ project, ruleset });
    accepted(id);
  };
  const start = (newest: Step): void => {
    next.current = newest;
    sending.run(async (signal) => {
      for (let step = next.current; step; step = next.current) {
        next.current = undefined;
        await step(signal)
          .catch((error: unknown) => {
            if (!next.current) throw error;
          })
          .finally(() => setDelay(undefined));
      }
    });
  };
  const take = (reading: Promise<Project>): void => {
    // It may be overtaken, and never be awaited.
    reading.catch(() => undefined);
    start(async (signal) => {
      setLast(undefined);
      const project = await reading;
      const ruleset = guessGame(
        project,
        games.map((each) => each.ruleset),
      );
      if (ruleset) await send(project, ruleset, signal);
      else setLast({ project });
    });
  };
  useFileDrop((transfer) => take(droppedProject(transfer)));
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) take(chosenProject(files));
    input.value = '';
  };
  const others = games.filter(({ ruleset }) => ruleset !== last?.ruleset);

  return (
    <section class="card drop">
      <h2>Drop your project here</h2>
      <p class="hint">
        A folder, a zip or loose files will do.{' '}
        {languages.length > 0 && `This server has ${languages.join(', ')}.`}
      </p>
      <p class="row">
        <label class="button primary">
          Choose a folder{' '}
          <input class="unseen" type="file" {...{ webkitdirectory: true }} onChange={chosen} />
        </label>
        <label class="button">
          Choose a zip or files <input class="unseen" type="file" multiple onChange={chosen} />
        </label>
      </p>
      <p role="status">
        {sending.isBusy
          ? `Sending… ${delay ?? ''}`
          : last && (last.ruleset ? describeSent(last.project) : <b>Which game is it?</b>)}
      </p>
      {last && !sending.isBusy && (
        <p class="row">
          {others.map(({ ruleset, guide }) => (
            <button
              class={last.ruleset ? 'quiet hint' : 'primary'}
              onClick={() => start((signal) => send(last.project, ruleset, signal))}
            >
              {last.ruleset ? `Wrong game? Check it as ${guide.title}` : guide.title}
            </button>
          ))}
        </p>
      )}
      <Problem failure={sending.failure} />
    </section>
  );
}

function describeSent({ files, leftOut }: Project): string {
  const rest = leftOut > 0 ? `, and left out ${leftOut} that were built or are not needed` : '';
  return `Sent ${counted(files.length, 'file')}${rest}.`;
}
