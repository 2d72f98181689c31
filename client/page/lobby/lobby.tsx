import { useState } from 'preact/hooks';
import { CLASS_CODE_LENGTH } from '@mazecast/shared/protocol/constants';
import { parseLink } from '../../sdk/index.js';
import type { LevelSummary } from '../../sdk/index.js';
import { withCredentials } from '../class/credentials.js';
import { startPlaying } from '../game/starting.js';
import { recall, remember } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { useOptionFields } from '../parts/option-fields.js';
import { Page, Problem, StorageWarning } from '../parts/page.js';
import { navigate } from '../router.js';
import { api, useAction, useLoaded } from '../server.js';
import { ContinueGame, LiveGames, MyGames } from './game-lists.js';
import { LevelCards } from './level-cards.js';
import { MyClasses, useCheckedClasses } from './my-classes.js';
import { MyLevels } from './my-levels.js';

export function Lobby() {
  const levels = useLoaded((signal) => api.levels({ signal }), []);
  const [name, setName] = useState(recall('name') ?? '');
  const options = useOptionFields(levels.value?.guides);
  const starting = useAction();
  useCheckedClasses();
  const play = ({ id: level, ruleset }: LevelSummary, floors: number | undefined): void => {
    remember('name', name.trim());
    starting.run(() =>
      startPlaying({
        level,
        floors,
        ...options.choicesFor(ruleset),
        name: name.trim() || undefined,
      }),
    );
  };
  return (
    <Page title="One plays, everyone watches" layout="lobby">
      <CodeForm />
      <section class="choose">
        <StorageWarning loses="your games, levels and classes" />
        <ContinueGame />
        <div class="row spread">
          <h2>Choose a level</h2>
          <div class="row">
            <label>
              Your name{' '}
              <input
                value={name}
                onInput={(event) => setName(event.currentTarget.value)}
                maxLength={64}
                placeholder="optional"
              />
            </label>
            {options.fields}
          </div>
        </div>
        <Problem failure={starting.failure ?? levels.failure} />
        {levels.value && <LevelCards list={levels.value} choose={play} />}
      </section>
      <div class="side">
        <LiveGames />
        <MyGames />
        <MyClasses />
        <MyLevels />
      </div>
    </Page>
  );
}

function CodeForm() {
  const looking = useAction();
  const open = async (typed: string): Promise<void> => {
    const code = parseLink(typed)?.game ?? typed.replace(/[\s-]/g, '');
    if (code.length === CLASS_CODE_LENGTH)
      navigate(
        `join/${(await api.classFacts(code)).code}${/\/join\/.*(#\w+)$/.exec(typed)?.[1] ?? ''}`,
      );
    else navigate(`watch/${(await withCredentials((key) => api.game(code, { key }))).game}`);
  };
  return (
    <form
      class="card enter-code"
      onSubmit={submitting((field) => looking.run(() => open(field('code'))))}
    >
      <h2>
        <label for="code">Class code, or a game's code to watch</label>
      </h2>
      <div class="row">
        <input
          id="code"
          name="code"
          class="code"
          required
          pattern=".*\w.*"
          placeholder="K7MP4Q"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
        />
        <button class="primary">Go</button>
      </div>
      <Problem failure={looking.failure} />
    </form>
  );
}
