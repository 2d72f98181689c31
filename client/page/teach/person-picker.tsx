import { useState } from 'preact/hooks';
import { Name } from '../parts/name.js';
import { FindField } from './find-field.js';
import { named, type Person } from './people.js';

const MOST_SHOWN = 12;

export function PersonPicker({
  people,
  pick,
}: {
  people: readonly Person[];
  pick: (person: Person) => void;
}) {
  const [query, find] = useState('');
  const found = people.filter(named(query));
  return (
    <div class="fields">
      <FindField query={query} find={find} />
      <p class="row picker">
        {found.slice(0, MOST_SHOWN).map((person) => (
          <button key={person.student} onClick={() => pick(person)}>
            <Name text={person.name} />
          </button>
        ))}
        <span class="hint" role="status">
          {found.length === 0 && 'Nobody was found.'}
          {found.length > MOST_SHOWN && `and ${found.length - MOST_SHOWN} more`}
        </span>
      </p>
    </div>
  );
}
