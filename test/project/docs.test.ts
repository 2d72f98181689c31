import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { MESSAGES_PAGE, messagesPage } from '../../scripts/docs/messages-page.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => join('docs', path)),
];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them of the headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function relativeLinksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!\w+:)([^)]+)\)/g)].map(([, link]) => {
    const [path, anchor] = link.split('#');
    return { page, link, anchor, target: path ? join(dirname(page), path) : page };
  });
}

describe('the docs', () => {
  const links = PAGES.flatMap(relativeLinksOf);

  it('link only to files and headings that exist', () => {
    const broken = links.filter(
      ({ target, anchor }) =>
        !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    );
    expect(broken.map(({ page, link }) => `${page}: ${link}`)).to.eql([]);
  });

  it('have a link to every page and picture', () => {
    const pictures = readdirSync('docs/images').map((name) => join('docs/images', name));
    const linked = links.filter(({ page, target }) => page !== target).map(({ target }) => target);
    const reached = ['README.md', ...linked];
    expect([...PAGES, ...pictures].filter((path) => !reached.includes(path))).to.eql([]);
  });

  it('list the messages, routes and errors as the schemas have them', async () => {
    expect(readFileSync(MESSAGES_PAGE, 'utf8'), 'Run "npm run docs"').to.equal(
      await messagesPage(),
    );
  });
});
