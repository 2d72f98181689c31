// A server as a department runs it: with a staff key, a log, and nginx in front.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { once } from 'node:events';
import { expect } from 'chai';
import { readRelease } from '../../server/basics/release.js';
import { handIn, PYTHON } from '../support/cast-programs.js';
import { folderWith } from '../support/cleanup.js';
import { needsSmallDisk } from '../support/disk.js';
import { needsNginx, selfSigned, startNginx } from '../support/nginx.js';
import {
  BIN,
  findProgram,
  freePort,
  launch,
  needs,
  runCli,
  serveProcess,
} from '../support/programs.js';
import { http, rejection } from '../support/server.js';

const STAFF_KEY = 'a-key-that-only-staff-have';
const linesOf = ({ stderr }) =>
  stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe("a department's server", () => {
  it('logs its release, and each class and link that comes or goes, and no key', async () => {
    const env = { MAZECAST_STAFF_KEY: STAFF_KEY, MAZECAST_LIVE_LIST: 'off' };
    const server = await serveProcess(['--log-level', 'debug'], { env });
    const { api } = server.client;
    await rejection(api.createClass('Lab', { key: `${STAFF_KEY}!` }));
    const { code, key } = await api.createClass('Lab', { key: STAFF_KEY });
    const assistant = await api.addAssistant(code, key, 'Sam');
    await api.revokeAssistant(code, key, assistant.id);
    const leaving = rejection((await server.client.monitor(code, key)).waitFor('pong'));
    const { stdout } = await runCli(['classes', '--new-link', code, '--data', server.data]);
    const [, newKey] = /#(\w+)/.exec(stdout);
    expect((await leaving).message).to.contain('new secret link');
    await server.says(/secret link replaced/, 'stderr');
    await api.deleteClass(code, newKey);
    await server.says(/class deleted/, 'stderr');

    const lines = linesOf(server);
    expect(lines[0]).to.include({ release: readRelease(), hasStaffKey: true });
    expect(lines.filter((line) => line.class === code).map(({ msg }) => msg)).to.eql([
      'class created',
      'assistant link made',
      'assistant link revoked',
      'secret link replaced',
      'class deleted',
    ]);
    for (const secret of [STAFF_KEY, key, newKey, assistant.key])
      expect(server.stderr + server.stdout).not.to.contain(secret);
    expect((await http(`${server.url}/healthz`)).body).to.eql({
      status: 'ok',
      release: readRelease(),
    });
    expect(await api.games()).to.include({ hidden: true });
  });

  it('refuses a staff key that would leave it open or could not be sent, and warns of a short one', async () => {
    for (const key of ['', 'two words', 'schlüssel']) {
      const { status, stderr } = await runCli(['serve', '--data', folderWith()], {
        env: { MAZECAST_STAFF_KEY: key },
      });
      expect([status, stderr]).to.eql([
        2,
        'The staff key must have 1 to 256 letters, digits or signs from ASCII, and no blank.\n',
      ]);
    }
    await (await serveProcess(['--staff-key', 'short'])).says(/can be guessed/, 'stderr');
  });

  describe('on a computer with no network', () => {
    needsSmallDisk();
    it('says that, and does not ask for a flag that it has', async () => {
      const serve = ['serve', '--host', '0.0.0.0', '--port', '0', '--data', folderWith()];
      const server = launch('unshare', ['-rn', process.execPath, BIN, ...serve]);
      await server.says(/on no network/);
      expect(server.stdout).not.to.contain('--host');
    });
  });

  describe('behind nginx', () => {
    needsNginx();

    /** As it is, since `fetch` would tidy the path. */
    async function statusOf(port, path) {
      const [response] = await once(request({ port, host: '127.0.0.1', path }).end(), 'response');
      return response.resume().statusCode;
    }

    for (const keepsPrefix of [false, true])
      it(`shows its metrics under no spelling, with the guide's one rule and the prefix ${keepsPrefix ? 'kept' : 'taken off'}`, async () => {
        const port = await freePort();
        const server = await serveProcess(['--public-url', `http://127.0.0.1:${port}/maze`]);
        const [rules] = /location = .*/.exec(readFileSync('docs/guides/operator.md', 'utf8'));
        await startNginx({ port, upstreams: [server.url], prefix: '/maze', keepsPrefix, rules });
        const spellings = [
          ...[
            'metrics',
            'metrics/',
            'Metrics',
            'METRICS/',
            'maze/metrics',
            'maze/maze/metrics',
            '/metrics',
            'metrics//',
          ],
          ...[
            '%6detrics',
            'metrics?a',
            'metrics#a',
            'metrics%3Fa',
            'metrics%23',
            'metrics\\',
            'metrics\\#',
            'x/../metrics',
            'metrics/.',
            'metrics;a',
            'maze/metrics?a',
          ],
        ];
        const open = [];
        for (const path of [...spellings, 'healthz'])
          if ((await statusOf(port, `/maze/${path}`)) === 200) open.push(path);
        expect(open).to.eql(['healthz']);
        for (const path of ['metrics', 'maze/metrics'])
          expect((await http(`${server.url}/${path}`)).text).to.contain('mazecast_connections');
      });

    it('with an untrusted certificate, is refused with that cause and a cure that works', async () => {
      const [port, tls, server] = [await freePort(), selfSigned(), await serveProcess()];
      await startNginx({ port, upstreams: [server.url], tls });
      const { code } = await server.client.api.createClass('Lab');
      const url = `https://127.0.0.1:${port}`;
      const student = ['--class', `${url}/join/${code}`, '--name', 'Ada'];
      const cwd = handIn([]);
      for (const args of [
        ['cast', 'dragon', ...student, ...PYTHON],
        ['referee', 'dragon', ...student],
        ['watch', `${url}/watch/K7MP4Q`],
      ])
        expect((await runCli(args, { cwd })).stderr).to.match(
          /self.signed certificate.*NODE_EXTRA_CA_CERTS/,
        );
      const env = { NODE_EXTRA_CA_CERTS: tls.cert };
      expect((await runCli(['play', ...student], { env, input: 'd\n' })).status).to.equal(0);
    });
  });
});

describe('the systemd unit @long', () => {
  needs(findProgram('systemd-analyze'), 'This test needs systemd: "apt install systemd".');
  const analyze = (...args) =>
    execFileSync(
      'sh',
      ['-c', 'systemd-analyze "$@" examples/mazecast.service 2>&1', 'sh', ...args],
      { encoding: 'utf8' },
    );

  it('takes the lines for hand-ins', () => {
    const unit = ['mazecast.service', 'hand-ins.conf'].map((name) =>
      readFileSync(`examples/${name}`, 'utf8'),
    );
    const folder = folderWith({
      'mazecast.service': unit[0],
      'mazecast.service.d/hand-ins.conf': unit[1],
    });
    const run = (command) =>
      execFileSync('sh', ['-c', `systemd-analyze ${command} ./mazecast.service 2>&1`], {
        cwd: folder,
        encoding: 'utf8',
      });
    expect(run('verify')).to.equal('');
    expect(run('security --offline=true')).to.contain('Service may create user namespaces');
  });

  it('has no line that systemd objects to, and leaves little exposed', () => {
    expect(analyze('verify')).to.equal('');
    expect(analyze('security', '--offline=true', '--threshold=15')).to.match(/exposure level.* OK/);
  });
});
