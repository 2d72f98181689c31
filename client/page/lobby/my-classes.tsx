import { hideStudentsOf, myStudents } from '../class/my-students.js';
import { recallAll, remember } from '../memory.js';
import { Name } from '../parts/name.js';
import { api, asFailure, useLoaded } from '../server.js';

const taught = () => recallAll('class').filter(({ isGone }) => !isGone);

/** A class may have been deleted in another browser. */
async function dropDeleted(signal: AbortSignal): Promise<void> {
  for (const code of new Set([...taught(), ...myStudents()].map((each) => each.code))) {
    const why = await api.classFacts(code, { signal }).then(() => undefined, asFailure);
    if (why?.code !== 'no-class') continue;
    hideStudentsOf(code);
    for (const mine of taught().filter((each) => each.code === code))
      remember('class', { ...mine, isGone: true }, code);
  }
}

/** Draws the caller again once the classes that this browser remembers have been checked. */
export function useCheckedClasses(): void {
  useLoaded(dropDeleted, []);
}

export function MyClasses() {
  const joined = new Map(myStudents().map(({ code, className }) => [code, className ?? code]));
  const links = [
    ...taught().map(({ code, name }) => ({
      href: `teach/${code}`,
      text: ['Teach ', <Name text={name} />],
    })),
    ...[...joined].map(([code, name]) => ({
      href: `join/${code}`,
      text: ['Join ', <Name text={name} />, ' again'],
    })),
  ];
  return (
    <section class="card">
      <h2>Classes</h2>
      <ul class="games">
        {links.map(({ href, text }) => (
          <li key={href}>
            <a href={href}>
              <b>{text}</b>
            </a>
          </li>
        ))}
      </ul>
      <p>
        <a class="button" href="teach">
          Create a class
        </a>
      </p>
    </section>
  );
}
