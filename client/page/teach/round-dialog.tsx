import { useState } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import { myLevels } from '../lobby/my-levels.js';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { useOptionFields } from '../parts/option-fields.js';
import { Problem } from '../parts/page.js';
import { api, useLoaded } from '../server.js';
import { useControl, type DialogProps } from './dialogs.js';

/** Takes a level's link, whatever a mail program has added to its end, or the bare id. */
const LINK = /^(?:.*\/levels?\/)?([^/?#]+)\/*(?:[?#].*)?$/;
const NO_LINK =
  'That is not the link of a level. Such a link ends in "/level/" and the level\'s id.';

function only<Value>(all: Readonly<Record<string, Value>> = {}, ruleset: string | undefined) {
  return Object.fromEntries(Object.entries(all).filter(([id]) => id === ruleset));
}

/** Its fields are those of the chosen level's game. */
export function RoundDialog({ room, news, close }: DialogProps) {
  const { run, send, failure } = useControl(room, close);
  const list = useLoaded((signal) => api.levels({ signal }), []);
  const { levels = [], guides } = list.value ?? {};
  const [choice = levels[0]?.id, choose] = useState<string>();
  const [link, setLink] = useState('');
  const hasLink = link.trim() !== '';
  const id = hasLink ? LINK.exec(link.trim())?.[1] : choice;
  const listed = levels.find((each) => each.id === id);
  const { value: shared } = useLoaded(
    async (signal) => (id && !listed ? api.level(id, { signal }) : undefined),
    [id],
  );
  const level = shared && shared.id === id ? { ...shared, floors: shared.floors.length } : listed;
  const options = useOptionFields(
    only(guides, level?.ruleset),
    only(news.editions, level?.ruleset),
  );
  const start = (field: (name: string) => string): void =>
    run(async () => {
      if (!id) throw new MazecastError('no-level', NO_LINK);
      await send({
        action: 'start-round',
        level: id,
        floors: Number(field('floors')) || undefined,
        ...(level && options.choicesFor(level.ruleset)),
        sharedSeed: field('shared') !== '',
      });
    });
  return (
    <Dialog title="Start a round" close={close}>
      <form class="fields" onSubmit={submitting(start)}>
        <label>
          Level{' '}
          <select
            name="level"
            required
            value={hasLink ? link : choice}
            onChange={(event) => {
              choose(event.currentTarget.value);
              setLink('');
            }}
          >
            {[...levels, ...myLevels()].map(({ id: value, name }) => (
              <option value={value} translate={false}>
                {name}
              </option>
            ))}
            {hasLink && (
              <option value={link} translate={false}>
                {level?.name ?? '…'}
              </option>
            )}
          </select>
        </label>
        <label>
          or a shared level's link{' '}
          <input name="link" value={link} onInput={(event) => setLink(event.currentTarget.value)} />
        </label>
        {level && level.floors > 1 && (
          <label>
            Floors{' '}
            <input name="floors" type="number" min={1} max={level.floors} placeholder="all" />
          </label>
        )}
        {options.fields}
        <label>
          <input name="shared" type="checkbox" /> Fair race: one hidden seed for all
        </label>
        <p class="hint">
          A fair race ranks first attempts only, and turns watching off until it ends, so keep the
          wall off the projector. Any round ends the games being played.
        </p>
        <Problem failure={failure ?? list.failure} />
        <button class="primary">Start the round</button>
      </form>
    </Dialog>
  );
}
