import { useState } from 'preact/hooks';
import { distinctOptions } from '@mazecast/shared/engine/guide';
import type { LevelList } from '../../sdk/index.js';

/** A checkbox for each option that the server's games declare. */
export function useOptionFields(guides: LevelList['guides'] | undefined) {
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const fields = distinctOptions(Object.values(guides ?? {})).map(({ name, label }) => (
    <label key={name}>
      <input
        type="checkbox"
        checked={ticked.includes(name)}
        onChange={() =>
          setTicked(
            ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name],
          )
        }
      />{' '}
      {label}
    </label>
  ));
  /** One form serves the levels of every game, so a tick counts only for a game that has the option. */
  const choicesFor = (ruleset: string): Record<string, boolean> =>
    Object.fromEntries(
      (guides?.[ruleset]?.options ?? []).map(({ name }) => [name, ticked.includes(name)]),
    );
  return { fields, choicesFor };
}
