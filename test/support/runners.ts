import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { pino } from 'pino';
import { runnerSettings } from '../../cli/referee/runner-settings.js';
import { OwnRunner } from '../../server/runners/own-runner.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { needsCompilers, PYTHON_GAME } from './hand-ins.js';
import { serve, until } from './server.js';

export const STAFF_KEY = 'the-staff-key-of-the-tests';
const ENTRY = pathToFileURL(resolve('dist/runner/service/own-runner-main.js'));

export async function startRunner(checks) {
  return OwnRunner.start(
    ENTRY,
    await runnerSettings(SHIPPED_GAMES, [], checks),
    pino({ enabled: false }),
  );
}

/** One real runner for a whole suite, since each start tests every language. Gives a `serve` that takes hand-ins. */
export function useRunner(checks = 2) {
  let runner;
  needsCompilers();
  before(async () => {
    runner = await startRunner(checks);
    runner.close = async () => {
      for (const id of (await runner.checks()).keys()) await runner.removeCheck(id);
    };
  });
  after(() => runner && OwnRunner.prototype.close.call(runner));
  return (options) =>
    serve({ runners: runner, staffKey: STAFF_KEY, letsAnybodyCreate: true, ...options });
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => ({
      name,
      content: readFileSync(join(folder, name), 'base64'),
      encoding: 'base64',
    }));
}

/** The dragon is walled in. */
export const OWN_MAZE = '+-------+-+\n|h    P |D|\n+-----+F+-+\n';

/** `changes` are texts in the model solution, each followed by what takes its place. */
export function pythonGame(...changes) {
  let content = PYTHON_GAME;
  for (let at = 0; at < changes.length; at += 2)
    content = content.replace(changes[at], () => changes[at + 1]);
  return [
    { name: 'game.py', content },
    { name: 'maze.txt', content: OWN_MAZE },
  ];
}

export const WALKS_THROUGH_WALLS = ['in "+-|"', 'in ""'];
/** It keeps a runner busy for longer than any test. */
export const sleeper = (note = '') => [
  { name: 'game.py', content: `import time\ntime.sleep(600) # ${note}\n` },
];
/** It has its verdict at once. */
export const noProgram = (note = '') => [{ name: 'notes.txt', content: note }];

/** A class that takes hand-ins. `course` is its course file for Dragon Maze. */
export async function openLab({ client }, course, staffKey = STAFF_KEY) {
  const { api } = client;
  const { code, key } = await api.createClass('Lab', { key: staffKey });
  const control = (action, fields) => api.control(code, key, { action, ...fields });
  if (course) await control('course', { ruleset: 'dragon', text: course });
  const detail = (id) => api.handInDetail(code, key, id);
  const untilState = (id, wanted) =>
    until(async () => {
      const now = await detail(id);
      return now.state === wanted && now;
    });
  const enrol = async (name) => {
    const { token } = await api.enrol(code, { name });
    const handIn = async (files, ruleset = 'dragon') =>
      (await api.handIn(code, token, { ruleset, files })).id;
    return {
      token,
      handIn,
      list: async () => (await api.handIns(code, token)).handIns,
      checked: async (...what) => untilState(await handIn(...what), 'done'),
      run: (id, more) => client.run({ class: code, key: token, handIn: id, ...more }),
    };
  };
  return { code, key, control, detail, untilState, enrol };
}

/** Settles once the terminal's program has printed `text` so many times. */
export async function printed(session, text, times = 1) {
  const isThere = () => session.output.split(text).length > times;
  if (!isThere()) await session.waitForNext('output', isThere);
}

export const ended = (session) => session.waitFor('terminal', ({ state }) => state === 'ended');
