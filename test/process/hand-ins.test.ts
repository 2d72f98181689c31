import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Redis } from 'ioredis';
import { folderWith } from '../support/cleanup.js';
import { bytesIn } from '../support/disk.js';
import { needsCompilers, SHORT_COURSE } from '../support/hand-ins.js';
import { findProgram, launchCli, runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import {
  ended,
  noProgram,
  openLab,
  printed,
  pythonGame,
  sleeper,
  STAFF_KEY,
} from '../support/runners.js';
import { metric, rejection, until } from '../support/server.js';

const FLAGS = ['--hand-ins', '--staff-key', STAFF_KEY];
const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
const sleepers = () =>
  readdirSync('/proc').filter((pid) => {
    try {
      return /python.*\0.*forgotten\.py/.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
    } catch {
      return false;
    }
  });

/** A PATH with these programs alone. */
function pathWith(...names) {
  const folder = join(folderWith({ 'bin/empty': '' }), 'bin');
  const basics = ['nice', 'chown', 'setpriv', 'prlimit', 'grep', 'rm'];
  for (const name of [...basics, ...names])
    symlinkSync(findProgram(`/usr/bin/${name}`, name), join(folder, name));
  return folder;
}

async function expectOneVerdict(server, lab, id) {
  expect((await lab.untilState(id, 'done')).report).to.include({ ok: true });
  const { checklists } = await server.client.monitor(lab.code, lab.key);
  expect(checklists.find(({ handIn }) => handIn === id)).to.include({ runs: 1 });
}

describe('serve --hand-ins', () => {
  needsCompilers();

  it('makes a staff key, keeps it, and finishes every hand-in after kill -9', async () => {
    const first = await serveProcess(['--hand-ins']);
    const [, key] = await first.says(/in Java, C\+\+, Python\.\n.*staff key: (\w{24})\n/);
    const { code } = await first.client.api.createClass('Anybody');
    expect(await first.client.api.classFacts(code)).to.include({ handIns: false });
    const lab = await openLab(first, SHORT_COURSE, key);
    const ids = [];
    for (const name of 'ABC') ids.push(await (await lab.enrol(name)).handIn(pythonGame()));
    await lab.untilState(ids[0], 'running');
    await first.stop();

    const second = await first.restart();
    await second.says(new RegExp(key));
    for (const id of ids) await expectOneVerdict(second, lab, id);
    expect(second.stderr).to.not.contain(key);
  });

  it('starts its runner again, and leaves no program behind when it is killed', async () => {
    const server = await serveProcess(FLAGS);
    const lab = await openLab(server, SHORT_COURSE);
    const ada = await lab.enrol('Ada');
    const session = await ada.run((await ada.checked(pythonGame())).id);
    await printed(session, 'Your move');
    const id = await (await lab.enrol('Bob')).handIn(pythonGame());
    await lab.untilState(id, 'running');
    process.kill(Number(childrenOf(server.child.pid)[0]), 'SIGKILL');
    expect((await ended(session)).message).to.contain('no fault of the program');
    await expectOneVerdict(server, lab, id);

    await ada.handIn([{ ...sleeper()[0], name: 'forgotten.py' }]);
    await until(() => sleepers().length > 0);
    await server.stop();
    await until(() => sleepers().length === 0);
  });

  it("shows a program and a course's commands nothing of the server, and deletes them with the class", async () => {
    const server = await serveProcess(FLAGS, { env: { SERVER_SECRET: 'hunter2' } });
    const look = `
import ctypes, glob, os, socket
def tried(what):
    try: return what()
    except OSError: return "refused"
print("data", tried(lambda: os.listdir("${server.data}")))
print("server", tried(lambda: socket.create_connection(("127.0.0.1", ${new URL(server.url).port}))))
print("secrets", [p for p in glob.glob("/proc/*/environ") + glob.glob("/proc/*/cmdline") if b"hunt" + b"er2" in open(p, "rb").read()])
print("hand-ins", len(glob.glob("${join(server.data, '..')}/mazecast-referee-*")))
print("namespace", ctypes.CDLL(None).unshare(0x10000000))
print("filter", "Seccomp:\\t2" in open("/proc/self/status").read())
exit(1)`;
    const seen = 'data refused\nserver refused\nsecrets []\nhand-ins 1\nnamespace -1\nfilter True';
    const files = [{ name: 'look.py', content: look }];
    const lab = await openLab(server);
    const ada = await lab.enrol('Ada');
    const { id, report } = await ada.checked(files);
    expect(report.output).to.contain(seen);
    const session = await ada.run(id);
    await ended(session);
    expect(session.output.replaceAll('\r', '')).to.contain(seen);
    await lab.control('course', { ruleset: 'dragon', text: 'build: python3 look.py' });
    expect((await ada.checked(files)).report).to.include({
      problem: 'It does not build.',
      output: seen,
    });

    await ada.checked(
      noProgram(
        Buffer.from(crypto.getRandomValues(new Uint8Array(65_000)))
          .toString('hex')
          .repeat(30),
      ),
    );
    const before = bytesIn(server.data);
    await server.client.api.deleteClass(lab.code, lab.key);
    await server.stop('SIGTERM');
    expect(before).to.be.above(4e6);
    expect(readFileSync(join(server.data, 'mazecast.db'), 'latin1')).to.not.contain('look.py');
  });

  it('refuses to start without a sandbox or a language, and names the languages that it lacks', async () => {
    const start = (...names) => ({ env: { PATH: pathWith(...names) } });
    const refused = (options) =>
      runCli(['serve', '--hand-ins', '--port', '0', '--data', folderWith()], options);
    const bare = await refused(start('python3'));
    expect(bare).to.include({ status: 1, stdout: '' });
    expect(bare.stderr).to.match(/need a working sandbox.*sudo apt install bubblewrap/);

    const denied = folderWith({
      bwrap: '#!/bin/sh\necho "No permissions to create a new namespace" >&2; exit 1',
    });
    chmodSync(join(denied, 'bwrap'), 0o755);
    expect((await refused({ env: { PATH: denied } })).stderr).to.match(
      /No permissions.*WSL must be version 2/,
    );
    expect((await refused(start('bwrap'))).stderr).to.match(
      /at least one language[^]*javac is not installed/,
    );

    const server = await serveProcess(FLAGS, start('bwrap', 'python3'));
    await server.says(/takes hand-ins in Python\./);
    await server.says(/Hand-ins in Java cannot be run here: javac is not installed/, 'stderr');
  });
});

describe('mazecast runner', () => {
  needsCompilers();
  needsRedis();

  /** Its Redis user is made with the very line that the docs give. */
  async function cluster() {
    const redis = await startRedis({ args: ['--appendfsync', 'no'] });
    const [line] = /^ACL SETUSER runner .*/m.exec(
      readFileSync('docs/reference/runners.md', 'utf8'),
    );
    await redis.call(...line.split(' '));
    const url = `${redis.url.replace('//', '//runner:PASSWORD@')}/2`;
    const node = () => serveProcess([...FLAGS, '--redis', `${redis.url}/2`]);
    const runner = async () => {
      const program = launchCli(['runner', '--redis', url, '--jobs', '1']);
      await program.says(/^The runner is ready, with Java, C\+\+, Python\./);
      return program;
    };
    return { redis, line, url, node, runner };
  }

  it('takes hand-ins and terminals from any node, as a user who reaches only the queue', async () => {
    const { redis, url, node, runner } = await cluster();
    const [one, two] = [await node(), await node()];
    const lab = await openLab(one, SHORT_COURSE);
    const ada = await lab.enrol('Ada');
    const id = await ada.handIn(pythonGame());
    expect(await lab.detail(id)).to.include({ state: 'queued', place: 1, hasRunner: false });
    expect((await rejection(ada.run(id))).message).to.contain('No runner');
    expect(await metric(one, 'mazecast_hand_ins_waiting')).to.equal(1);

    const worker = await runner();
    await expectOneVerdict(two, lab, id);
    const session = await two.client.run({ class: lab.code, key: ada.token, handIn: id });
    const { game } = await session.waitFor('terminal', (news) => news.game);
    session.type('d\r');
    await (await one.client.watch(game)).untilTurn(1);
    await printed(session, 'Hero: 1, 2');
    expect(worker.stderr).to.equal('');

    const [limited, whole] = [new Redis(url), new Redis(`${redis.url}/2`)];
    try {
      for (const command of [
        ['XLEN', `mazecast:{class:${lab.code}}`],
        ['KEYS', '*'],
        ['SCAN', 0],
        ['RANDOMKEY'],
        ['PUBSUB', 'CHANNELS'],
        ['FLUSHDB'],
        ['PUBLISH', `2:mazecast:{class:${lab.code}}`, '{}'],
        ['EVAL', 'return redis.call("XLEN", "mazecast:{staff-key}")', 0],
      ])
        expect((await rejection(limited.call(...command))).message, command[0]).to.match(
          /NOPERM|can't access/,
        );

      await lab.untilState(await ada.handIn(sleeper()), 'running');
      await one.client.api.deleteClass(lab.code, lab.key);
      await ended(session);
      const left = async () =>
        (await whole.keys('*')).filter((key) =>
          /attachment|class|:checks:\w+-|:terminals:t/.test(key),
        );
      await until(async () => (await left()).length === 0);
    } finally {
      [limited, whole].forEach((each) => each.disconnect());
    }
  });

  it('gives one verdict through kill -9 of a runner and of a node @long', async function () {
    this.timeout(120_000);
    const { node, runner } = await cluster();
    const [server, first] = [await node(), await runner()];
    const lab = await openLab(server, SHORT_COURSE);
    const [ada, bob] = [await lab.enrol('Ada'), await lab.enrol('Bob')];
    const session = await bob.run((await bob.checked(pythonGame())).id);
    await printed(session, 'Your move');
    const id = await ada.handIn(pythonGame());
    await lab.untilState(id, 'running');
    await first.stop();
    expect((await ended(session)).message).to.contain('no fault of the program');
    await until(async () => (await lab.detail(id)).hasRunner === false);
    await runner();
    await expectOneVerdict(server, lab, id);

    const cys = await (await lab.enrol('Cy')).handIn(pythonGame());
    await lab.untilState(cys, 'running');
    await server.stop();
    await expectOneVerdict(await server.restart(), lab, cys);
  });

  it('goes on after Redis has restarted, with what was copied from a data folder @long', async function () {
    this.timeout(120_000);
    const { redis, line, node, runner } = await cluster();
    const alone = await serveProcess(FLAGS);
    const before = await openLab(alone, SHORT_COURSE);
    const ada = await before.enrol('Ada');
    await ada.handIn(pythonGame());
    await alone.stop();
    expect(
      (await runCli(['copy-to-redis', '--data', alone.data, '--redis', `${redis.url}/2`])).status,
    ).to.equal(0);
    const [server] = [await node(), await runner()];
    const wall = await server.client.monitor(before.code, before.key);
    await until(() => wall.checklists[0]?.handIn);

    await redis.process.stop('SIGTERM');
    await redis.start();
    await redis.call(...line.split(' '));
    const lab = await until(() => openLab(server, SHORT_COURSE).catch(() => undefined));
    const bob = await lab.enrol('Bob');
    const id = await bob.handIn(pythonGame());
    await expectOneVerdict(server, lab, id);
    await printed(await bob.run(id), 'Your move');
  });

  it('names the rights that its user lacks, or has too many of', async () => {
    const { redis, line } = await cluster();
    await redis.call(...'ACL SETUSER poor on >x +@all ~other:*'.split(' '));
    const poor = await runCli(['runner', '--redis', redis.url.replace('//', '//poor:x@')]);
    expect(poor).to.include({ status: 1, stdout: '' });
    expect(poor.stderr).to.contain(line);
    await launchCli(['runner', '--redis', redis.url]).says(
      /can reach every class and game/,
      'stderr',
    );
  });
});
