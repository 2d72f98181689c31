import { recallAll } from '../memory.js';

export function MyClasses() {
  const links = [
    ...recallAll('class').map(({ code, name }) => ({
      href: `teach/${code}`,
      text: `Teach ${name}`,
    })),
    ...recallAll('student').map(({ code, className }) => ({
      href: `join/${code}`,
      text: `Join ${className ?? code} again`,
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
