import { useState } from 'preact/hooks';
import type { Editions } from '@mazecast/shared/engine/edition';
import { distinctByName, gamesWith } from '@mazecast/shared/engine/guide';
import type { LevelList } from '../../sdk/index.js';

type Values = Readonly<Record<string, boolean | number | undefined>>;

/** A field for each option that the server's games declare. One that is left alone is the course's to decide. */
export function useOptionFields(guides: LevelList['guides'] = {}, editions: Editions = {}) {
  const [chosen, setChosen] = useState<Values>({});
  const all = Object.values(guides);
  const usual = Object.assign({}, ...Object.values(editions).map(({ rules }) => rules)) as Values;
  const titled = (name: string, label: string): string =>
    label + gamesWith(all, name).replace(/.+/, ' ($&)');
  const fields = [
    distinctByName(all.flatMap(({ options = [] }) => options)).map(({ name, label }) => (
      <label>
        <input
          type="checkbox"
          checked={Boolean(chosen[name] ?? usual[name])}
          onChange={(event) => setChosen({ ...chosen, [name]: event.currentTarget.checked })}
        />{' '}
        {titled(name, label)}
      </label>
    )),
    distinctByName(all.flatMap(({ numbers = [] }) => numbers)).map(
      ({ name, label, least, most, ...option }) => (
        <label>
          {titled(name, label)}{' '}
          <input
            type="number"
            value={`${chosen[name] ?? ''}`}
            min={least}
            max={most}
            onChange={(event) => event.currentTarget.reportValidity()}
            placeholder={`${usual[name] ?? option.usual}`}
            onInput={({ currentTarget: { value } }) =>
              setChosen({ ...chosen, [name]: value ? Number(value) : undefined })
            }
          />
        </label>
      ),
    ),
  ];
  /** One form serves the levels of every game, so a value counts only for a game that has the option. */
  const choicesFor = (ruleset: string): Values => {
    const { options = [], numbers = [] } = guides[ruleset] ?? {};
    return Object.fromEntries([...options, ...numbers].map(({ name }) => [name, chosen[name]]));
  };
  return { fields, choicesFor };
}
