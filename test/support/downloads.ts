import { zipSync } from 'fflate';
import { readPile } from '../../shared/marking/pile.js';
import { SHORT_COURSE } from './hand-ins.js';
import { openLab, pythonGame } from './runners.js';
import { until } from './server.js';

export const TEXTBOOK = '../trial/first/dragon/correct/plain-textbook';
export const RUBRIC_COURSE = `${SHORT_COURSE}rubric:
  - { name: Playing, points: 4, rules: [maze-shown, hero-moves, rescue, win] }
  - { name: Style, points: 2 }
`;
/** One red pixel. */
export const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]),
    ),
  );

export const gameWith = (...changes) => pythonGame(...changes)[0].content;

export function paperOf(name, id, files) {
  const [bundle] = readPile(
    files.map((file) => `${name}_${id}_7_${file.name}`),
    new Map(),
  ).bundles;
  return { ruleset: 'dragon', download: 'submissions.zip', bundle, files };
}

/** A class's desk, as one marker uses it. */
export function deskOf({ client: { api } }, { code, key }) {
  const list = (options) => api.papers(code, key, 'dragon', options);
  const find = async (id) => (await list()).papers.find((paper) => paper.id === id);
  const checked = (id) => until(async () => find(id).then((paper) => !paper.isWaiting && paper));
  const add = (paper) => api.addPaper(code, key, paper);
  return {
    ...{ list, find, checked, add },
    addChecked: async (...what) => checked((await add(paperOf(...what))).id),
    /** As a marker who has `paper` on their screen. */
    decide: ({ id, evidence, decisions }, about, said) => {
      const after = decisions.find((each) => each.about === about)?.number ?? 0;
      return api.decide(code, key, id, { about, after, evidence, ...said });
    },
    runAgain: (paper) => api.runPapersAgain(code, key, { ruleset: 'dragon', paper }),
    exported: (gradebook) => api.exportMarks(code, key, { ruleset: 'dragon', gradebook }),
  };
}

export async function openDesk(server, course = RUBRIC_COURSE) {
  const lab = await openLab(server, course);
  return { lab, desk: deskOf(server, lab) };
}
