// Referees programs that were written from the handouts alone, and counts what it gets wrong.
// Usage: node test/trial/run.js RESULTS [--runs 5] [--busy] [--jobs 1] [--cli FILE] [--only PATTERN]
// Each run is added to the file RESULTS, and one that is there already is not made again.
import { execFile, execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { summarise } from './summary.js';

const LOOPS_A_CORE = 4;
const here = (...path) => join(fileURLToPath(new URL('.', import.meta.url)), ...path);

const { values, positionals } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    busy: { type: 'boolean', default: false },
    jobs: { type: 'string', default: '1' },
    cli: { type: 'string', default: here('../../cli/mazecast.js') },
    only: { type: 'string', default: '' },
  },
  allowPositionals: true,
});
const [resultsFile] = positionals;

/** A bug is a patch, whose first lines name its program and the rule or variant that it should get. */
function programsOf(set, game) {
  const list = (kind) => fs.readdirSync(here(set, game, kind));
  const folderOf = (name) => here(set, game, 'correct', name);
  const bugs = list('bugs').map((file) => {
    const patch = fs.readFileSync(here(set, game, 'bugs', file), 'utf8');
    const field = (name) => new RegExp(`^${name}: (.*)`, 'm').exec(patch)[1];
    const [folder, expected] = [folderOf(field('Program')), field('Expected')];
    return { name: basename(file, '.patch'), folder, patch, expected };
  });
  return [...list('correct').map((name) => ({ name, folder: folderOf(name) })), ...bugs].map(
    (program) => ({ ...program, set, game, name: `${set}/${game}/${program.name}` }),
  );
}

async function referee({ game, folder, patch }) {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'mazecast-trial-'));
  fs.cpSync(folder, cwd, { recursive: true });
  if (patch) execFileSync('patch', ['-p1', '--no-backup-if-mismatch'], { cwd, input: patch });
  const args = [resolve(values.cli), 'referee', game, '--json'];
  const startedAt = performance.now();
  const printed = await new Promise((done) =>
    execFile(process.execPath, args, { cwd }, (_, stdout) => done(stdout)),
  );
  fs.rmSync(cwd, { recursive: true });
  return { seconds: (performance.now() - startedAt) / 1000, report: JSON.parse(printed) };
}

const readResults = () =>
  fs
    .readFileSync(resultsFile, { encoding: 'utf8', flag: 'a+' })
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const { busy } = values;
const isWanted = ({ name }) => new RegExp(values.only).test(name);
const programs = fs
  .readdirSync(here(), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name }) => ['dragon', 'wombat'].flatMap((game) => programsOf(name, game)))
  .filter(isWanted);
const made = new Set(readResults().map((each) => `${each.name} ${each.busy} ${each.run}`));
const toMake = Array.from({ length: Number(values.runs) }, (_, run) =>
  programs.map((program) => ({ program, run })),
)
  .flat()
  .filter(({ program, run }) => !made.has(`${program.name} ${busy} ${run}`));

const loops = Array.from({ length: busy ? LOOPS_A_CORE * availableParallelism() : 0 }, () =>
  spawn('sh', ['-c', 'while :; do :; done'], { stdio: 'ignore' }),
);
process.on('exit', () => loops.forEach((loop) => loop.kill()));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const limit = pLimit(Number(values.jobs));
const make = async ({ program, run }) => {
  const { name, set, expected } = program;
  const result = { name, set, expected, busy, run, ...(await referee(program)) };
  fs.appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
};
await Promise.all(toMake.map((each) => limit(make, each)));
summarise(readResults().filter(isWanted));
process.exit();
