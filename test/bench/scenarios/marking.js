// How long a download of Java programs takes to mark, and how the desk feels with a thousand papers.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { zipSync } from 'fflate';
import { tsImport } from 'tsx/esm/api';
import { connect } from '../../../dist/client/sdk/index.js';
import { scratchFolder, startServer, stopAll } from '../contenders.js';
import { atMost } from '../report.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const STAFF_KEY = 'the-staff-key-of-the-benchmark';
const TRIAL = here('../../trial/first/dragon');
const JAVA = readdirSync(join(TRIAL, 'correct'))
  .map((name) => join(TRIAL, 'correct', name))
  .filter((folder) => readdirSync(folder).includes('Project2.java'));

const filesOf = (folder) =>
  readdirSync(folder).map((name) => ({ name, content: readFileSync(join(folder, name), 'utf8') }));

async function timed(action) {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

export async function marking({ size }) {
  console.log("\nMarking: Canvas's download of the trial's Java programs, by the handout's table");
  const [count, folder] = [size(100), scratchFolder()];
  const entries = Array.from({ length: count }, (_, number) =>
    filesOf(JAVA[number % JAVA.length]).map(({ name, content }, at) => [
      `student_${number + 1}_${at + 1}_${name}`,
      Buffer.from(content),
    ]),
  );
  writeFileSync(join(folder.path, 'all.zip'), zipSync(Object.fromEntries(entries.flat())));
  writeFileSync(join(folder.path, 'mazecast-course.yaml'), 'rubric: handout');
  const mark = async () => {
    const args = [
      here('../../../cli/mazecast.js'),
      'mark',
      'dragon',
      'all.zip',
      '--json',
      '--out',
      'marks',
    ];
    const { stdout } = await promisify(execFile)(process.execPath, args, {
      cwd: folder.path,
      maxBuffer: Infinity,
    });
    const full = JSON.parse(stdout).filter(({ points }) => points.earned === 25).length;
    if (full !== count)
      throw new Error(`Only ${full} of ${count} correct programs have 25 points.`);
  };
  atMost(`minutes to mark ${count}`, [(await timed(mark)) / 60_000], 6);
  atMost('seconds for a second run', [(await timed(mark)) / 1000], 10);
  folder.remove();
}

/** Refereeing a thousand would take an hour, so all but the first ten come as papers that could not be sent. */
export async function desk({ size }) {
  const count = size(1000);
  console.log(`\nThe marking desk: ${count} papers with three decisions each, in Chromium`);
  const server = await startServer('Mazecast', ['--hand-ins', '--staff-key', STAFF_KEY]);
  const client = connect(server.url, { timeoutMs: 60_000 });
  const { api } = client;
  const { code, key } = await api.createClass('Marking', { key: STAFF_KEY });
  await api.control(code, key, { action: 'course', ruleset: 'dragon', text: 'rubric: handout' });
  for (let number = 0; number < count; number++) {
    const files = filesOf(JAVA[number % JAVA.length]);
    const listed = files.map(({ name }) => ({ path: `student_${number}_1_${name}`, name }));
    const student = { name: `Student ${number}`, id: `${number}`, late: false };
    const bundle = {
      site: 'Canvas',
      student,
      place: `${number}`,
      feedback: `${number}.html`,
      files: listed,
    };
    await api.addPaper(code, key, {
      ruleset: 'dragon',
      download: 'all.zip',
      bundle,
      files,
      ...(number >= 10 && { problem: 'It is too large.' }),
    });
  }
  let papers;
  do ({ papers } = await sleep(1000).then(() => api.papers(code, key, 'dragon')));
  while (papers.some(({ isWaiting }) => isWaiting));
  for (const { id, evidence } of papers)
    for (const said of [
      { about: 'item:Names', points: 1 },
      { about: 'item:Indentation', points: 1 },
      { about: 'comment', text: 'Well done.' },
    ])
      await api.decide(code, key, id, { ...said, after: 0, evidence });

  const { launchChromium } = await tsImport('../../support/browser.ts', import.meta.url);
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${server.url}/teach/${code}#${key}`);
  const opener = page.getByRole('button', { name: 'Marking desk' });
  await opener.waitFor();
  const opening = await timed(() => opener.click().then(() => page.locator('.sheet').waitFor()));
  const steps = await page.evaluate(stepThrough, Math.min(30, count - 1));
  const exporting = await timed(() => api.exportMarks(code, key, { ruleset: 'dragon' }));
  atMost('ms to open the desk', [opening], 2000);
  atMost(
    "ms from a key to the next student's rubric",
    steps.map(({ next }) => next),
    100,
  );
  atMost(
    'ms from Enter until a decision shows as saved',
    steps.map(({ saved }) => saved),
    200,
  );
  atMost('seconds to export', [exporting / 1000], 20);
  await browser.close();
  client.close();
  await stopAll();
}

/** It runs in the page. */
async function stepThrough(count) {
  const { document, KeyboardEvent, Event, requestAnimationFrame } = globalThis;
  const press = (key) =>
    document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const until = async (key, isThere) => {
    const startedAt = performance.now();
    press(key);
    do await new Promise(requestAnimationFrame);
    while (!isThere());
    return performance.now() - startedAt;
  };
  const textOf = (selector) => document.querySelector(selector).textContent;
  const steps = [];
  while (steps.length < count) {
    const name = textOf('.marking h2');
    const next = await until(
      'j',
      () => textOf('.marking h2') !== name && document.activeElement.matches('[data-open]'),
    );
    const field = [...document.querySelectorAll('.item')]
      .find((item) => item.querySelector('b').textContent === 'Comments')
      .querySelector('input');
    const before = textOf('.standing');
    field.focus();
    field.value = '1';
    field.dispatchEvent(new Event('input'));
    await new Promise(requestAnimationFrame);
    steps.push({ next, saved: await until('Enter', () => textOf('.standing') !== before) });
  }
  return steps;
}
