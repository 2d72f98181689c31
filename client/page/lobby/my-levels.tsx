import { recall, recallAll, type MyLevel } from '../memory.js';

/** The newest first, and one of each name: the first release kept an entry for every upload. */
function ownLevels(): MyLevel[] {
  return recallAll('level')
    .filter(({ isRemoved }) => !isRemoved)
    .sort((a, b) => b.at - a.at)
    .filter((level, index, all) => all.findIndex(({ name }) => name === level.name) === index);
}

/** Those that the server has, each in its newest uploaded version. */
export function myLevels(): MyLevel[] {
  return ownLevels().filter(({ id }) => id);
}

export function MyLevels() {
  // The editor takes the first release's draft in when it is next opened.
  const draft = recall('draft');
  return (
    <section class="card">
      <h2>Your own levels</h2>
      <ul class="games my-levels">
        {draft && (
          <li>
            <a href="level">
              <b translate={false}>{draft.name}</b>
            </a>
          </li>
        )}
        {ownLevels().map(({ key, id, name }) => (
          <li key={name}>
            <a href={`level?mine=${key ?? id}`}>
              <b translate={false}>{name}</b>
            </a>
          </li>
        ))}
      </ul>
      <p>
        <a class="button" href="level">
          Write or upload a level
        </a>
      </p>
    </section>
  );
}
