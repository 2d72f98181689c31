import { useState } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import type { Pass } from '../hand-in/loading.js';
import { base64Of, bytesIn } from '../hand-in/reading.js';
import { Dialog } from '../parts/dialog.js';
import { download, submitting } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { useAction } from '../server.js';
import { api } from '../whole-api.js';
import type { Saving } from './saving.js';

export function ExportDialog({
  pass,
  ruleset,
  saving,
  close,
}: {
  pass: Pass;
  ruleset: string;
  saving: Saving;
  close: () => void;
}) {
  const [chosen, choose] = useState<{ name: string; content: string }>();
  const [notes, setNotes] = useState<readonly string[]>([]);
  const { run, isBusy, failure } = useAction();
  const take = (file: File | undefined): void =>
    run(async () =>
      choose(
        file && {
          name: file.name,
          content: await base64Of(new Uint8Array(await file.arrayBuffer())),
        },
      ),
    );
  const send = (column: string): void =>
    run(async (signal) => {
      setNotes([]);
      const gradebook = chosen && { ...chosen, ...(column && { column }) };
      const made = await api.exportMarks(
        pass.code,
        pass.key,
        { ruleset, gradebook },
        { signal, timeoutMs: Infinity },
      );
      download(`marks-${ruleset}.zip`, bytesIn(made.zip), 'application/zip');
      setNotes([`Your browser has downloaded marks-${ruleset}.zip.`, ...made.notes]);
    });
  return (
    <Dialog title="Export the marks" close={close}>
      <form class="fields" onSubmit={submitting((field) => send(field('column')))}>
        <p class="hint">
          You get a zip with the marks, a page of feedback for each student, and a copy of your
          gradebook with the final marks in it.
        </p>
        <label>
          The gradebook, as the course site has exported it (optional)
          <input type="file" onChange={(event) => take(event.currentTarget.files?.[0])} />
        </label>
        {chosen && (
          <label>
            A part of its column's heading, if it has several <input name="column" />
          </label>
        )}
        {saving.unsaved.length > 0 && (
          <p class="warning">
            The export will lack {counted(saving.unsaved.length, 'decision')} that you have not
            saved.
          </p>
        )}
        <Problem failure={failure} />
        <button class="primary" disabled={isBusy || saving.isBusy}>
          Download
        </button>
        <div class="fields" role="status">
          {notes.map((note) => (
            <p>{note}</p>
          ))}
        </div>
      </form>
    </Dialog>
  );
}
