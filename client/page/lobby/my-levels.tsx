import { recallAll } from '../memory.js';

const MOST_SHOWN = 5;

export function myLevels() {
  return recallAll('level').sort((a, b) => b.at - a.at);
}

export function MyLevels() {
  return (
    <section class="card">
      <h2>Your own levels</h2>
      <ul class="games">
        {myLevels()
          .slice(0, MOST_SHOWN)
          .map(({ id, name }) => (
            <li key={id}>
              <a href={`level/${id}`}>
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
