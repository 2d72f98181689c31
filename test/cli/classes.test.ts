import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { folderWith } from '../support/cleanup.js';
import { runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { rejection } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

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

  async function deletes(server, flags) {
    const { client } = server;
    const [doomed, spared] = [
      await client.api.createClass('Old'),
      await client.api.createClass('New'),
    ];
    const games = await Promise.all(
      [doomed, spared].map(({ code }) => client.start({ class: code, name: 'Ada' })),
    );
    const leaving = rejection(games[0].waitFor('pong'));
    const { status, stdout } = await runCli([
      'classes',
      '--delete',
      doomed.code.toLowerCase(),
      ...flags,
    ]);
    expect([status, stdout]).to.eql([0, 'Old has been deleted, with its games and results.\n']);
    expect((await leaving).message).to.equal('This class has been deleted.');
    expect(await rejection(client.api.game(games[0].id))).to.include({ code: 'no-game' });
    expect(await games[1].move('d')).to.include({ turn: 1 });
    await server.says(
      new RegExp(`"class":"${doomed.code}","by":"operator","msg":"class deleted"`),
      'stderr',
    );
    expect((await runCli(['classes', '--delete', doomed.code, ...flags])).status).to.equal(1);
  }

  it('deletes a class beside the running server, which sends its students away and logs it', async () => {
    const server = await serveProcess();
    await deletes(server, ['--data', server.data]);
  });

  it("deletes a stopped server's class with its games, also where it is damaged", async () => {
    const server = await serveProcess();
    const { code } = await server.client.api.createClass('Old');
    await server.client.start({ class: code, name: 'Ada Lovelace' });
    await server.stop('SIGTERM');
    const store = new SqliteStore(server.data);
    await store.append(`class:${code}`, (await store.read(`class:${code}`, 0, 99)).length, ['{']);
    await store.close();
    expect((await runCli(['classes', '--delete', code, '--data', server.data])).status).to.equal(0);
    expect(readFileSync(join(server.data, 'mazecast.db'), 'latin1')).not.to.contain('Lovelace');
    await (await server.restart()).says(/class deleted/, 'stderr');
  });

  describe('on a terminal', () => {
    needsTmux();
    it("asks for the class's name before it deletes it", async () => {
      const { client, data } = await serveProcess();
      const { code } = await client.api.createClass('Old lab');
      for (const [typed, outcome] of [
        ['y', /nothing was deleted[^]*exit 1/],
        ['Old lab', /has been deleted[^]*exit 0/],
      ]) {
        const terminal = openTerminal(['classes', '--delete', code, '--data', data]);
        await terminal.shows(/Type its name/);
        terminal.press(typed, 'Enter');
        await terminal.shows(outcome);
      }
    });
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
      const server = await serveProcess(flags);
      await replacesLink(server, flags);
      await deletes(server, flags);
    });
  });
});
