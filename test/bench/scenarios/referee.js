// How long the referee takes over the model solutions, and over a class's worth of them.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../contenders.js';
import { atMost, column, printTable } from '../report.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const SOLUTIONS = {
  'C++': ['wombat', 'wombat'],
  Java: ['dragon', 'dragon'],
  Python: ['dragon', 'python'],
};

/** Ten hand-ins, which are repeated. Each is a solution, and perhaps a file with a text in it and its replacement. */
const PILE = [
  ['dragon'],
  ['dragon', 'src/maze/DragonMaze.java', 'nextInt(4)', 'nextInt(3)'],
  ['dragon', 'src/maze/Project2.java', ' continue;', ' {}'],
  ['dragon', 'src/maze/Project2.java', 'return;', 'does not compile'],
  ['python'],
  ['wombat'],
  ['wombat', 'main.cpp', 'keys < 3', 'keys < 9'],
  ['wombat', 'main.cpp', '% 30', '% 31'],
  ['wombat', 'main.cpp', "if (tile == 'D')", "if (tile == 'D') abort(); if (tile == 'D')"],
  ['wombat', 'main.cpp', 'int floors = 0;', 'int floors = 0; for (volatile int spin = 1; spin;);'],
];

function timed(args, cwd) {
  const startedAt = performance.now();
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [here('../../../cli/mazecast.js'), ...args, '--json'],
      { cwd, maxBuffer: Infinity },
      (_, stdout) =>
        resolve({ report: JSON.parse(stdout), seconds: (performance.now() - startedAt) / 1000 }),
    ),
  );
}

export async function referee({ size, rounds }) {
  console.log('\nReferee: a whole verdict on each model solution, with its build');
  const results = {};
  for (const [language, [game, folder]] of Object.entries(SOLUTIONS).slice(0, size(3))) {
    results[language] = [];
    for (let round = 0; round < rounds(5); round++) {
      const { report, seconds } = await timed(['referee', game], here(`../../solutions/${folder}`));
      if (report.points.earned !== report.rules.length)
        throw new Error(`The ${language} solution did not pass: ${JSON.stringify(report)}`);
      results[language].push({
        seconds,
        keys: report.waited.keys,
        wait: report.waited.ms / report.waited.keys,
      });
    }
  }
  printTable(results, { seconds: 'seconds', keys: 'keys', wait: 'ms/key' });
  atMost(
    'ms of waiting a key, in the slowest run',
    [Math.max(...column(Object.values(results).flat(), 'wait'))],
    10,
  );
  for (const [language, most] of [
    ['C++', 5],
    ['Java', 20],
  ])
    if (results[language])
      atMost(`seconds for ${language}`, column(results[language], 'seconds'), most);
  await markPile(size(100));
}

async function markPile(count) {
  const pile = scratchFolder();
  const paths = { dragon: [], wombat: [] };
  for (let number = 0; number < count; number++) {
    const [solution, file, text, replacement] = PILE.at(-1 - ((number + 1) % PILE.length));
    const folder = join(pile.path, `${number}`);
    cpSync(here(`../../solutions/${solution}`), folder, { recursive: true });
    if (file)
      writeFileSync(
        join(folder, file),
        readFileSync(join(folder, file), 'utf8').replace(text, replacement),
      );
    paths[solution === 'wombat' ? 'wombat' : 'dragon'].push(folder);
  }
  let [minutes, clean] = [0, 0];
  for (const [game, some] of Object.entries(paths).filter(([, { length }]) => length > 0)) {
    const { report, seconds } = await timed(['mark', game, ...some], pile.path);
    minutes += seconds / 60;
    clean += report.filter(({ ok }) => ok).length;
  }
  pile.remove();
  atMost(`minutes to mark ${count} mixed hand-ins, of which ${clean} are clean`, [minutes], 15);
}
