import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from './cleanup.js';
import { findProgram, needs, runCli } from './programs.js';

export function needsCompilers() {
  needs(
    ['javac', 'g++', 'make', 'python3', 'bwrap'].every((name) => findProgram(name)),
    'These tests need compilers: "apt install default-jdk-headless g++ make python3 bubblewrap".',
  );
}

/** A copy of a model solution. `changes` are texts in its sources, each followed by what takes its place. */
export function solution(name, changes = [], folder = folderWith()) {
  cpSync(join('test', 'solutions', name), folder, { recursive: true });
  const sources = readdirSync(folder, { recursive: true })
    .filter((file) => /\.(java|cpp|py)$/.test(file))
    .map((file) => join(folder, file));
  for (let at = 0; at < changes.length; at += 2) {
    const path = sources.find((each) => readFileSync(each, 'utf8').includes(changes[at]));
    expect(path, `a source with ${changes[at]}`).to.be.a('string');
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replaceAll(changes[at], () => changes[at + 1]),
    );
  }
  return folder;
}

export async function referee(game, cwd, args = [], options = {}) {
  const { status, stdout, stderr } = await runCli(['referee', game, '--json', ...args], {
    cwd,
    ...options,
  });
  expect(stdout, stderr).to.match(/^\{/);
  return { status, stderr, ...JSON.parse(stdout) };
}

export const withVerdict = (report, verdict) =>
  report.rules.filter((rule) => rule.verdict === verdict).map(({ id }) => id);

/** All that did not pass, for a test's message. */
export const remarksOn = ({ problem, output, rules }) =>
  [
    problem,
    output,
    ...rules
      .filter(({ verdict }) => verdict !== 'pass')
      .map(
        ({ id, verdict, message, evidence }) =>
          `${verdict} ${id}: ${message} [${evidence?.keys.slice(-60) ?? ''}]`,
      ),
  ].join('\n');

/** Expects the rules, which have commas between them, to hold. Gives what the referee has assumed. */
export async function holds(game, folder, rules, args = [], options = {}) {
  const report = await referee(game, folder, ['--rule', rules, ...args], options);
  expect(
    [...withVerdict(report, 'pass'), ...withVerdict(report, 'variant')],
    remarksOn(report),
  ).to.have.members(rules.split(','));
  return report.assumed.join('\n');
}

/** Marks these hand-ins, and gives the reports by their paths. */
export async function mark(game, cwd, args, options = {}) {
  const { status, stdout, stderr } = await runCli(['mark', game, '--json', ...args], {
    cwd,
    ...options,
  });
  expect(status, stderr).to.equal(0);
  return Object.fromEntries(JSON.parse(stdout).map((report) => [report.path, report]));
}

/** Leaves four rules, to keep a test short. */
export const SHORT_COURSE =
  'skip: [positions-shown, hero-walls, refused-key, dragon-steps, dragon-walls, dragon-random, dragon-kills]\n';
export const PYTHON_GAME = readFileSync('test/solutions/python/game.py', 'utf8');
export const NO_RESCUE = ['"h" if princess else "H"', '"h"'];

/** These tests repeat exactly. `lucky-bugs.test.ts` tries other draws of the dice. */
const SEEDS = { dragon: ['new Random()', 'new Random(7)'], wombat: ['time(nullptr)', '7'] };

/** A test for each planted bug, and for each variant. Both map a title, which begins with the id, to its changes. */
export function plantedTests(game, { bugs, variants }) {
  for (const [title, changes] of Object.entries(bugs)) {
    it(`fails only ${title} @long`, async () => {
      const report = await referee(game, solution(game, [...SEEDS[game], ...changes]));
      expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql([title.split(':')[0]]);
      expect(report).to.include({ status: 1, ok: false });
    });
  }
  for (const [title, changes] of Object.entries(variants)) {
    it(`fails nothing for the variants ${title} @long`, async () => {
      const report = await referee(game, solution(game, [...SEEDS[game], ...changes]));
      expect(
        [...withVerdict(report, 'fail'), ...withVerdict(report, 'unknown')],
        remarksOn(report),
      ).to.eql([]);
      expect(
        report.rules.flatMap((rule) => rule.variants ?? []),
        remarksOn(report),
      ).to.include.members(title.split(', '));
    });
  }
}
