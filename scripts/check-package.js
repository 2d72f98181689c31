// Usage: node scripts/check-package.js [--from-git]. Installs the package outside the checkout, from a
// tarball or from a git URL, and uses it as the docs say.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({ options: { 'from-git': { type: 'boolean' } } });
const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const scratch = mkdtempSync(join(tmpdir(), 'mazecast-package-'));

const TYPED_USE = `
import { connect, type Board } from 'mazecast/client';
import { drawLevel, startGame, unwrap, viewGame } from 'mazecast/engine';
import { pick, type Game } from 'mazecast/game';
import { startTestServer } from 'mazecast/testing';

const server = await startTestServer();
const answer = await (await connect(server.url).start({ level: 'classic' })).move('d');
export const board: Board | string = answer.type === 'board' ? answer : answer.code;
export const row: number = viewGame(unwrap(startGame(drawLevel('#EX#'), { seed: '' }))).player.row;
export const step: Game<number>['step'] = (state, _key, dice) => ({ state: pick(dice, [state, 1]) });
// @ts-expect-error -- fails if the types have collapsed to any
export const wrong: string = (await server.start('classic')).board.turn;
`;

try {
  // npm 12 installs nothing from git without this flag.
  if (flags['from-git'])
    await check('a git URL', `git+${pathToFileURL(process.cwd())}`, '--allow-git=root');
  else await check('a tarball', pack());
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

/** Looks for the file, since versions of npm differ in what `pack` prints. */
function pack() {
  execFileSync('npm', ['pack', '--loglevel', 'warn', '--pack-destination', scratch]);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
}

async function check(way, source, npmFlag = '') {
  const cwd = mkdtempSync(join(scratch, 'project-'));
  const run = (command) =>
    execFileSync('sh', ['-c', command], {
      cwd,
      encoding: 'utf8',
      timeout: 600_000,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
  writeFileSync(join(cwd, 'package.json'), '{}');
  const tools = ['mocha', 'chai', 'typescript'].map((name) => `'${name}@${devDependencies[name]}'`);
  run(
    `npm install --save-dev --no-audit --no-fund --loglevel error ${npmFlag} '${source}' ${tools.join(' ')}`,
  );
  writeFileSync(join(cwd, 'typed.mts'), TYPED_USE);
  run('npx tsc --strict --noEmit --module nodenext --target es2022 --types node typed.mts');

  const server = spawn('npx', ['mazecast', 'serve', '--port', '0', '--log-level', 'warn'], {
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [url] = /http\S+/.exec(
      await once(server.stdout, 'data', { signal: AbortSignal.timeout(20_000) }),
    );
    const [, script] = /src="([^"]+)"/.exec(await (await fetch(url)).text());
    assert.equal((await fetch(`${url}/${script}`)).status, 200);
    assert.match(run(`npx mazecast test --shipped --server ${url}`), /\d\d passed, 0 failed/);
    assert.match(
      run('npx mazecast new game && npx mazecast check first-cave --game my-game'),
      /can be won/,
    );
    for (const { name, command, text } of examplesInDocs()) {
      writeFileSync(join(cwd, name), text);
      run(name === 'play.mjs' ? `${command} ${url}` : command);
    }
  } finally {
    process.kill(-server.pid);
  }
  console.log(`The package works when installed from ${way}.`);
}

function examplesInDocs() {
  const docs = ['guides/programmer', 'reference/testing', 'reference/bots']
    .map((page) => readFileSync(`docs/${page}.md`, 'utf8'))
    .join();
  const found = [
    ...docs.matchAll(/this as `([^`]+)`,? and run\s`([^`]+)`\.\n\n```\w+\n(.*?)```/gs),
  ];
  assert.equal(
    found.length,
    docs.match(/^```(js|yaml|python)$/gm).length,
    'Each example must say how it is run.',
  );
  return found.map(([, name, command, text]) => ({ name, command, text }));
}
