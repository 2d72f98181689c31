import { useState } from 'preact/hooks';
import { CLASS_CODE_LENGTH } from '@mazecast/shared/protocol/constants';
import type { LevelSummary } from '../../sdk/index.js';
import { parseLink } from '../../sdk/parse-link.js';
import { withCredentials } from '../class/credentials.js';
import { startPlaying } from '../game/starting.js';
import { recall, remember } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { useOptionFields } from '../parts/option-fields.js';
import { Page, Problem, StorageWarning } from '../parts/page.js';
import { Progress } from '../parts/progress.js';
import { navigate } from '../router.js';
import { api, useAction, useLoaded } from '../server.js';
import { ContinueGame, LiveGames, MyGames } from './game-lists.js';
import { LevelCards } from './level-cards.js';
import { MyClasses, useCheckedClasses } from './my-classes.js';
import { MyLevels } from './my-levels.js';
import { OpenReplay } from './open-replay.js';

export function Lobby() {
  const levels = useLoaded((signal) => api.levels({ signal }), []);
  const [name, setName] = useState(recall('name') ?? '');
  const options = useOptionFields(levels.value?.guides, levels.value?.editions);
  const starting = useAction();
  useCheckedClasses();
  const play = ({ id: level, ruleset }: LevelSummary, floors: number | undefined): void => {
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
      <div class="side">
        <CodeForm />
        <LiveGames />
        <MyGames />
      </div>
      <section class="choose">
        <StorageWarning loses="your games, levels and classes" />
        <ContinueGame />
        <div class="row spread">
          <h2>Choose a level</h2>
          <label>
            Your name{' '}
            <input
              value={name}
              onInput={({ currentTarget: { value } }) => {
                setName(value);
                remember('name', value.trim());
              }}
              maxLength={64}
              placeholder="optional"
            />
          </label>
        </div>
        <div class="row hint">{options.fields}</div>
        <Problem failure={levels.failure} />
        <Progress {...starting} />
        {levels.value && <LevelCards list={levels.value} choose={play} />}
      </section>
      <div class="side">
        <MyClasses />
        <MyLevels />
        <p>
          <OpenReplay />
        </p>
      </div>
    </Page>
  );
}

function CodeForm() {
  const looking = useAction();
  const open = async (typed: string, signal: AbortSignal): Promise<void> => {
    // These links say all by themselves.
    const path = /\/((?:level|teach|join|replay)\/[^/?#]+)\/?([?#].*)?$/.exec(typed);
    if (path) return navigate(path.slice(1).join(''));
    const code = parseLink(typed)?.game ?? typed.replace(/[\s-]/g, '');
    if (code.length === CLASS_CODE_LENGTH)
      navigate(`join/${(await api.classFacts(code, { signal })).code}`);
    else
      navigate(`watch/${(await withCredentials((key) => api.game(code, { key, signal }))).game}`);
  };
  return (
    <form
      class="card enter-code"
      onSubmit={submitting((field) => looking.run((signal) => open(field('code'), signal)))}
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
