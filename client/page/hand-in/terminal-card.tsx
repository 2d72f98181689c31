import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import type { Guide, Message } from '../../sdk/index.js';
import { runHandIn } from '../../sdk/terminal.js';
import { Pad } from '../game/pad.js';
import { ConnectionBadge } from '../game/stage.js';
import { BoardText } from '../parts/board.js';
import { submitting } from '../parts/forms.js';
import { Share } from '../parts/share.js';
import { client, useSession } from '../server.js';
import type { Pass } from './loading.js';
import { openScreen, type Screen } from './screen.js';

/** One press of "Play it" or "Show me". */
export interface Run {
  readonly number: number;
  readonly handIn: string;
  readonly guide: Guide;
  readonly rule?: string;
  /** Those with which the referee broke that rule. */
  readonly keys?: string;
}

interface Props {
  readonly pass: Pass;
  readonly run: Run;
  readonly again: () => void;
  readonly close: () => void;
}

const MOST_KEYS = 500;
const WAITING_TEXTS = { waiting: 'Waiting for a free terminal…', building: 'Building it…' };

export function TerminalCard({ pass, run, again, close }: Props) {
  const { handIn, rule, guide, keys = '' } = run;
  const [card, box, screen] = [
    useRef<HTMLElement>(null),
    useRef<HTMLDivElement>(null),
    useRef<Screen>(undefined),
  ];
  const { value: session, failure } = useSession(
    (signal) => runHandIn(client, { class: pass.code, key: pass.key, handIn, rule }, { signal }),
    [],
  );
  const terminal = session?.terminal;
  const isRunning = terminal?.state === 'running' && !failure;
  const isOver = terminal?.state === 'ended' || failure !== undefined;

  useLayoutEffect(() => card.current?.scrollIntoView({ block: 'start' }), []);
  useLayoutEffect(() => {
    if (!session || !box.current) return undefined;
    const opened = (screen.current = openScreen(box.current, (text) => session.type(text)));
    opened.write(session.output);
    const stopListening = session.on('output', ({ text }) => opened.write(text));
    return () => {
      stopListening();
      opened.close();
    };
  }, [session]);
  useLayoutEffect(() => {
    // On a phone, the keyboard would cover the board.
    if (isRunning && matchMedia('(pointer: fine)').matches) screen.current?.focus();
    if (terminal?.state === 'ended') session?.close();
  }, [terminal?.state]);

  const press = (typed: string): void =>
    session?.type(Array.from(typed, (key) => (terminal?.needsEnter ? `${key}\r` : key)).join(''));
  return (
    <section class="card" ref={card}>
      <div class="row spread">
        <h2>{rule ? `The program, on the level for ${rule}` : 'The program'}</h2>
        <p class="row">
          {session && !isOver && <ConnectionBadge session={session} />}
          {isOver ? (
            <button class="primary" onClick={again}>
              Play again
            </button>
          ) : (
            <button onClick={() => void session?.stop().catch(() => undefined)}>Stop</button>
          )}
          <button onClick={close}>Close</button>
        </p>
      </div>
      <p role="status" class={isOver ? 'standing' : 'hint'}>
        {failure?.message ?? describe(terminal)}
      </p>
      <div class="console">
        {' '}
        <div class="screen" ref={box} translate={false} />
        <div class="keys">
          <Pad label="Keys" commands={guide.commands} disabled={!isRunning} press={press} />
          <form
            class="row"
            onSubmit={(event) => {
              submitting((field) => session?.type(`${field('line')}\r`))(event);
              event.currentTarget.reset();
            }}
          >
            <input
              name="line"
              aria-label="A line to type"
              placeholder="Or a line"
              autocomplete="off"
              autocapitalize="none"
              spellcheck={false}
              disabled={!isRunning}
            />
            <button class="step" disabled={!isRunning}>
              Enter
            </button>
          </form>
        </div>
      </div>
      {keys !== '' && keys.length <= MOST_KEYS && (
        <p>
          <button disabled={!isRunning} onClick={() => press(keys)}>
            Type the referee's keys
          </button>{' '}
          <span class="hint">
            once the board is there:{' '}
            <code class="command" translate={false}>
              {keys}
            </code>
            . Where chance has a part, the fault may take other keys.
          </span>
        </p>
      )}
      <ul class="broken" aria-live="polite">
        {terminal?.broken.map(({ rule: id, text, turn, times, rows, square }) => (
          <li key={id}>
            <p class="bad">
              Turn {turn} broke {id}: {text} {times > 1 && `It has broken ${times} times.`}
            </p>
            <BoardText {...{ rows, guide }} label={`The board of turn ${turn}`} marks={[square]} />
          </li>
        ))}
      </ul>
      {terminal?.link && (
        <details>
          <summary>Let others watch ({counted(terminal.spectators ?? 0, 'spectator')})</summary>
          <Share heading="Watch with this code" code={terminal.game ?? ''} link={terminal.link} />
        </details>
      )}
    </section>
  );
}

function describe(terminal: Message<'terminal'> | undefined): string {
  const { state = 'waiting', message, levelFile } = terminal ?? {};
  if (state === 'waiting' || state === 'building') return WAITING_TEXTS[state];
  return (
    message ??
    `It is running.${levelFile ? ` If it asks for its level, that is ${levelFile}.` : ''}`
  );
}
