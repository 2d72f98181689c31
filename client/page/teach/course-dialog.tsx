import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { api, useLoaded } from '../server.js';
import { useControl, type DialogProps } from './dialogs.js';

export function CourseDialog({
  room,
  news,
  classKey,
  close,
  game: first,
}: DialogProps & { readonly game?: string }) {
  const games = Object.keys(room.joined.rules ?? {});
  const [ruleset, setRuleset] = useState(first ?? games[0] ?? '');
  /** What has been typed, by game, so that switching between them loses nothing. */
  const [edits, setEdits] = useState<Record<string, string>>({});
  const { run, send, failure } = useControl(room);
  const stored = useLoaded((signal) => api.classFacts(news.class, { key: classKey, signal }), []);
  const save = (): void =>
    run(async () => {
      for (const [game, text] of Object.entries(edits)) {
        setRuleset(game);
        await send({ action: 'course', ruleset: game, text: text.trim() === '' ? null : text });
      }
      close();
    });
  /** A text that was refused comes along, since it may have been meant for this game. */
  const choose = (game: string): void => {
    const { [ruleset]: refused, ...others } = edits;
    if (failure && refused !== undefined && !(game in edits))
      setEdits({ ...others, [game]: refused });
    // That takes the error away.
    run(() => Promise.resolve());
    setRuleset(game);
  };
  return (
    <Dialog title="Course file" close={close}>
      <form class="fields" onSubmit={submitting(save)}>
        <p class="hint">
          Paste the text of your <code translate={false}>mazecast-course.yaml</code>. It applies to
          this class's games, rounds, casts, checklists and hand-ins from their next start, and
          anybody who has the class's code can read it.
        </p>
        <label>
          Game{' '}
          <select value={ruleset} onChange={(event) => choose(event.currentTarget.value)}>
            {games.map((game) => (
              <option value={game}>{room.joined.guides[game]?.title}</option>
            ))}
          </select>
        </label>
        <textarea
          class="source"
          translate={false}
          aria-label="Text of the course file"
          rows={10}
          spellcheck={false}
          disabled={!stored.value}
          placeholder="skip: [refused-key]"
          value={edits[ruleset] ?? stored.value?.courses?.[ruleset] ?? ''}
          onInput={(event) => setEdits({ ...edits, [ruleset]: event.currentTarget.value })}
        />
        <Problem failure={failure ?? stored.failure} />
        <button class="primary">Save</button>
      </form>
    </Dialog>
  );
}
