import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { rejection } from '../support/server.js';

describe('mazecast classes', () => {
  async function replacesLink({ url, client }, flags) {
    const { code, key: lost } = await client.api.createClass('Tuesday lab');
    await client.start({ class: code, name: 'Ada' });
    const listed = await runCli(['classes', ...flags]);
    expect(listed.stdout).to.match(new RegExp(`^${code} +last used .* 1 student +Tuesday lab\n$`));

    const asked = ['classes', '--new-link', code.toLowerCase(), '--public-url', url, ...flags];
    const [link, key] = (await runCli(asked)).stdout.split('\n')[1].split('#');
    expect(link).to.equal(`${url}/teach/${code}`);
    const wall = await client.monitor(code, key);
    await wall.untilStudent(({ name }) => name === 'Ada');
    await wall.control({ action: 'set', paused: true });
    expect((await rejection(client.api.results(code, lost))).code).to.equal('bad-key');
  }

  it("lists a running server's classes, and replaces a lost link", async () => {
    const data = folderWith();
    await replacesLink(await serveProcess([], { data }), ['--data', data]);
    const { stderr, status } = await runCli(['classes', '--new-link', 'NOSUCH7', '--data', data]);
    expect([status, stderr]).to.eql([
      1,
      'No class has the code NOSUCH7. "mazecast classes" lists them.\n',
    ]);
  });

  it('says so when the folder holds no data', async () => {
    const data = folderWith();
    const { stderr, status } = await runCli(['classes', '--data', data]);
    expect([status, stderr.includes(data)], stderr).to.eql([1, true]);
  });

  describe('with --redis', () => {
    needsRedis();
    it('does the same', async () => {
      const flags = ['--redis', (await startRedis()).url];
      await replacesLink(await serveProcess(flags), flags);
    });
  });
});
