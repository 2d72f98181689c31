import { useState } from 'preact/hooks';
import { LINE_END } from '@mazecast/shared/basics/text';
import type { HandInSource } from '../../sdk/index.js';
import { placesIn } from './places.js';

type Files = HandInSource['files'];

const AROUND = 2;

interface LinesProps {
  readonly file: Files[number];
  /** With it, only the lines around that one are shown, and the message under it. */
  readonly fault?: { readonly line: number; readonly message: string };
}

function Lines({ file, fault }: LinesProps) {
  const first = fault ? Math.max(0, fault.line - 1 - AROUND) : 0;
  const lines = file.text.split(LINE_END).slice(first, fault && fault.line + AROUND);
  return (
    <pre class="lines" translate={false} tabIndex={0}>
      {lines.map((text, index) => {
        const isFault = first + index + 1 === fault?.line;
        return (
          <>
            <span data-line={first + index + 1} class={isFault ? 'fault' : undefined}>
              {`${text}\n`}
            </span>
            {isFault && <b>{fault.message}</b>}
          </>
        );
      })}
    </pre>
  );
}

/** What a build or a program has printed, after the lines of source that it blames. */
export function Printed({
  text,
  files,
  isOpen,
}: {
  text: string;
  files: Files | undefined;
  isOpen: boolean;
}) {
  const places = placesIn(text, files ?? []);
  return (
    <>
      {places.map((place) => (
        <figure class="place">
          <figcaption translate={false}>
            {place.file.name}, line {place.line}
          </figcaption>
          <Lines file={place.file} fault={place} />
        </figure>
      ))}
      <details open={isOpen && places.length === 0}>
        <summary>What it printed</summary>
        <pre translate={false} tabIndex={0}>
          {text}
        </pre>
      </details>
    </>
  );
}

export function SourceViewer({ files }: { files: Files | undefined }) {
  const [chosen, choose] = useState<string>();
  // The first may be a module-info.java of one line.
  const [longest] = files?.toSorted((a, b) => b.text.length - a.text.length) ?? [];
  const file = files?.find(({ name }) => name === chosen) ?? longest;
  if (!files || !file)
    return <p class="hint">{files ? 'It has no source that could be read.' : 'Loading…'}</p>;
  return (
    <div class="source-viewer">
      <select
        aria-label="File"
        translate={false}
        value={file.name}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {files.map(({ name }) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      <Lines key={file.name} file={file} />
    </div>
  );
}
