// Usage: npm run bench -- [--tiny] [--only "Mazecast,floor,plain ws"] [SCENARIO...]
import { execSync, spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { stopAll } from './contenders.js';
import { badNeighbour } from './scenarios/bad-neighbour.js';
import { cast } from './scenarios/cast.js';
import { joinStorm, neighbour } from './scenarios/fairness.js';
import { burst, campus, hall, heldKey } from './scenarios/fan-out.js';
import { engine, memory, wall } from './scenarios/footprint.js';
import { handIns } from './scenarios/hand-ins.js';
import { desk, marking } from './scenarios/marking.js';
import { lecture } from './scenarios/lecture.js';
import { poorLink } from './scenarios/poor-link.js';
import { referee } from './scenarios/referee.js';
import { term } from './scenarios/term.js';
import { twoNodes } from './scenarios/two-nodes.js';

const SCENARIOS = {
  hall,
  burst,
  'held-key': heldKey,
  campus,
  'poor-link': poorLink,
  neighbour,
  'bad-neighbour': badNeighbour,
  'join-storm': joinStorm,
  'two-nodes': twoNodes,
  memory,
  engine,
  wall,
  lecture,
  term,
  referee,
  cast,
  'hand-ins': handIns,
  marking,
  desk,
};

const { values, positionals } = parseArgs({
  options: { tiny: { type: 'boolean' }, only: { type: 'string' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !(name in SCENARIOS));
if (unknown) {
  console.error(
    `There is no scenario "${unknown}". They are: ${Object.keys(SCENARIOS).join(', ')}.`,
  );
  process.exit(2);
}

const cwd = new URL('.', import.meta.url);
if (spawnSync('npm ls', { cwd, shell: true }).status !== 0)
  execSync('npm ci --no-audit --no-fund', { cwd, stdio: 'inherit' });

const scale = {
  size: (full) => (values.tiny ? Math.ceil(full / 200) : full),
  rounds: (full) => (values.tiny ? 1 : full),
  only: values.only?.split(','),
};
console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}. Figures are medians, with the range in brackets.`,
);
if (values.tiny)
  console.log('This tiny run only shows that the benchmark works. Its figures mean nothing.');
for (const name of positionals.length > 0 ? positionals : Object.keys(SCENARIOS)) {
  try {
    await SCENARIOS[name](scale);
  } finally {
    await stopAll();
  }
}
