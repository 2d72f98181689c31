// Usage: node test/released/record-data.js FOLDER COMMIT. Has a built checkout hold two lessons, and
// saves what it stored, and what it says of that after a restart, in test/fixtures/COMMIT. Needs Redis.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const [folder, commit] = process.argv.slice(2);
if (!commit) throw new Error('Give the folder of a built checkout, and the commit that it is at.');
const { connect } = await import(pathToFileURL(resolve(folder, 'dist/client/sdk/index.js')));
const BIN = resolve(folder, 'cli/mazecast.js');
/** Results hold links, which would otherwise have the port in them. */
const PUBLIC_URL = 'http://classroom.test';
const CORRIDOR = ['+-----+---+', '|h P F| D |', '+-----+---+'];
const IN_THE_WALL = ['+-----+-D-+', '| hP F|   |', '+-----+---+'];

const target = fileURLToPath(new URL(`../fixtures/${commit}`, import.meta.url));
// A release never changes, so this fails if the folder exists.
mkdirSync(target);
const data = mkdtempSync(join(tmpdir(), 'mazecast-'));
try {
  const held = await withServer(holdLessons);
  const link = execFileSync(process.execPath, [
    BIN,
    'classes',
    '--data',
    data,
    '--new-link',
    held.code,
  ]);
  const [key] = /(?<=#)\S+/.exec(link);
  const expected = await withServer((client) => describe(client, { ...held, key }));
  writeFileSync(join(target, 'expected.json'), `${JSON.stringify(expected)}\n`);
  copyFileSync(join(data, 'mazecast.db'), join(target, 'mazecast.db'));
  await saveRedisSnapshot();
} finally {
  rmSync(data, { recursive: true });
}

async function holdLessons(client) {
  const { api } = client;
  const upload = await api.upload({
    files: [{ name: 'corridor.txt', content: CORRIDOR.join('\n') }],
  });
  const { code, key } = await api.createClass(`Release ${commit}`);
  const control = (action, fields) => api.control(code, key, { action, ...fields });
  const wall = await client.monitor(code, key);
  const idOf = async (name) => (await wall.untilStudent((each) => each.name === name)).student;
  const enter = (who) => client.start({ class: code, ...who });
  const cast = async (who, turns) => {
    const game = await client.cast({ class: code, level: upload.id, ...who });
    for (const turn of [{ rows: CORRIDOR }, ...turns]) await game.send(turn);
    return game;
  };

  await control('start-round', { level: upload.id, sharedSeed: true });
  const [ada, bob, eve] = [
    await enter({ name: 'Ada' }),
    await enter({ name: 'Bob' }),
    await enter({ name: 'Eve' }),
  ];
  await ada.play('dddd');
  await bob.play('d');
  const replays = { 'dragon-won': ada.id, 'dragon-round-over': bob.id };
  await control('set', { paused: true });
  await control('set', { paused: false });
  await control('remove', { student: await idOf('Eve') });
  await control('end-round');
  for (const game of [ada, bob, eve]) game.close();

  await control('new-lesson');
  await control('course', { ruleset: 'dragon', text: 'skip: [rescue]' });
  await control('rename', { student: await idOf('Bob'), name: 'Bob B' });
  const walk = ['| hP F| D |', '|  H F| D |', '|   HF| D |', '|    H| D |'].map((row, at) => ({
    key: at === 1 ? undefined : 'd',
    rows: CORRIDOR.with(1, row),
    ending: at === 3 ? 'over' : undefined,
  }));
  const stray = { key: 'd', rows: IN_THE_WALL };
  replays['dragon-cast-won'] = (await cast({ student: ada.student }, walk)).id;
  const crashed = await cast({ name: 'Cy' }, [stray, { key: 'd', ending: 'crash' }]);
  replays['dragon-cast-crashed'] = crashed.id;
  const running = await cast({ student: ada.student }, walk.slice(0, 1));
  const evidence = { files: {}, keys: 'd', before: CORRIDOR, after: IN_THE_WALL };
  await api.sendChecklist(code, crashed.student, {
    ruleset: 'dragon',
    rules: [
      { id: 'hero-moves', verdict: 'pass', message: 'The hero moves.' },
      { id: 'dragon-walls', verdict: 'fail', message: 'It walked into a wall.', evidence },
    ],
  });

  await control('start-round', { level: 'first-dungeon' });
  await (await enter({ name: 'Di' })).play('d');
  await control('release', { student: await idOf('Di') });
  const di = await enter({ name: 'Di' });
  await di.play('s');
  await cast({ student: di.student }, []);
  await wall.untilStudent(({ name, game }) => name === 'Di' && game !== di.id);
  await di.play('s');
  await wall.untilStudent(({ game }) => game === di.id);
  await control('spotlight', { student: await idOf('Di') });
  await control('announce', { text: 'Second lesson' });

  const alone = await client.start({ level: 'dungeon' });
  await alone.play('ddssq');
  replays['wombat-quit'] = alone.id;
  await alone.again();
  await alone.allowAudience(false);
  await alone.play('sd');

  const seat = ({ token, board }) => ({ token, board });
  return {
    games: [di, alone].map(seat),
    cast: { ...seat(running), turns: walk.slice(1) },
    upload: { id: upload.id, floors: [CORRIDOR] },
    code,
    replays,
  };
}

async function describe(client, { code, key, replays, ...rest }) {
  const { api } = client;
  for (const [name, game] of Object.entries(replays)) {
    const replay = await api.replay(game, { key });
    writeFileSync(join(target, `${name}.json`), `${JSON.stringify(replay)}\n`);
  }
  const wall = await client.monitor(code, key);
  const { results, absences } = await api.results(code, key);
  const lab = { courses: (await api.classFacts(code)).courses, grid: wall.checklists, absences };
  lab.students = await Promise.all(
    wall.students.map(async (tile) => ({
      tile,
      history: await api.attempts(code, key, tile.student),
      checklist: wall.checklists.some(({ student }) => student === tile.student)
        ? await api.checklist(code, key, tile.student)
        : undefined,
    })),
  );
  return {
    ...rest,
    publicUrl: PUBLIC_URL,
    class: { key, news: wall.latest('class'), results },
    lab,
  };
}

async function withServer(use) {
  const args = [BIN, 'serve', '--port', '0', '--data', data, '--log-level', 'warn'];
  args.push('--public-url', PUBLIC_URL);
  return whileRunning(process.execPath, args, /http:\/\/127\.0\.0\.1:\d+/, async (url) => {
    const client = connect(url);
    return use(client).finally(() => client.close());
  });
}

async function saveRedisSnapshot() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  // With a rule for saving, Redis writes dump.rdb as it stops.
  const args = ['--port', port, '--bind', '127.0.0.1', '--dir', target, '--save', '3600 1'];
  const copy = [BIN, 'copy-to-redis', '--data', data, '--redis', `redis://127.0.0.1:${port}`];
  await whileRunning('redis-server', args, /Ready to accept/, () =>
    execFileSync(process.execPath, copy),
  );
}

async function whileRunning(program, args, ready, use) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  try {
    const [found] = await new Promise((resolve, reject) => {
      child.stdout.on('data', (text) => ready.test(text) && resolve(ready.exec(text)));
      closed.then(() => reject(new Error(`${program} has stopped.`)), reject);
    });
    return await use(found);
  } finally {
    child.kill();
    await closed;
  }
}
