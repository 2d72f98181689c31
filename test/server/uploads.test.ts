import { request } from 'node:http';
import { expect } from 'chai';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE, SAFE_ROUTE, VAULTS } from '../support/levels.js';
import { http, rejection, serve } from '../support/server.js';

const maze = (content, more) => ({
  name: 'Private Upload',
  files: [{ name: 'maze.txt', content, ...more }],
});

describe('uploads', () => {
  it('are stored, reached by id, and not listed to strangers', async () => {
    const data = folderWith();
    const first = await serve({ store: new SqliteStore(data) });
    const { status, body } = await http(`${first.url}/api/levels`, { json: maze(SAFE_MAZE) });
    expect([status, body.winnable, body.link]).to.eql([201, true, `${first.url}/level/${body.id}`]);
    await first.close();

    const { client } = await serve({ store: new SqliteStore(data) });
    const player = await client.start(body.id);
    expect(JSON.stringify([await client.api.levels(), await client.api.games()])).not.to.contain(
      'Private Upload',
    );
    expect(await player.play(SAFE_ROUTE)).to.include({ status: 'won' });
    expect((await client.api.level(body.id)).files).to.eql([
      { name: 'maze.txt', content: '+-----+-+\n|h P F|D|\n+-----+-+\n' },
    ]);
  });

  it('are read from bytes as from text', async () => {
    const { api } = (await serve()).client;
    const bytes = Buffer.from(`\ufeff${SAFE_MAZE}`, 'utf16le').toString('base64');
    expect((await api.upload(maze(bytes, { encoding: 'base64' }))).id).to.equal(
      (await api.upload(maze(SAFE_MAZE))).id,
    );
  });

  it('are refused with every problem', async () => {
    const { code, details } = await rejection((await serve()).client.api.upload(maze('|h?P!F|')));
    expect([code, details.errors.map((error) => `${error.column} ${error.code}`)]).to.eql([
      'bad-level',
      ['1 no-dragon', '3 bad-character', '5 bad-character'],
    ]);
  });

  for (const [body, code] of [
    ['{', 'bad-json'],
    ['{"files":[]}', 'bad-message'],
    [JSON.stringify(maze('-'.repeat(2 ** 20 + 1))), 'bad-level'],
    ['x'.repeat(3_000_000), 'too-large'],
  ]) {
    it(`answer a bad body with ${code}`, async () => {
      expect(
        (await http(`${(await serve()).url}/api/levels`, { method: 'POST', body })).body,
      ).to.include({ code });
    });
  }

  for (const [kind, headers, sent] of [
    ['announced', { 'content-length': 10 ** 9 }, 10],
    ['chunked', {}, 3_000_000],
  ]) {
    it(`refuse an oversized ${kind} body before its end`, async () => {
      const upload = request(`${(await serve()).url}/api/levels`, { method: 'POST', headers }).on(
        'error',
        () => undefined,
      );
      upload.write('x'.repeat(sent));
      const response = await new Promise((resolve) => upload.on('response', resolve));
      upload.destroy();
      expect(response.statusCode).to.equal(413);
    });
  }

  it('are checked while games go on', async () => {
    const server = await serve();
    const player = await server.start('safe');
    let report;
    const checking = server.client.api.upload({ files: [{ name: 'floor_1', content: VAULTS }] });
    checking.then((answer) => (report = answer));
    while (!report) await Promise.race([player.move('f'), checking]);
    expect(report.winnable).to.equal(null);
    expect(player.board.turn).to.be.above(50);
  });

  it('are limited for each address', async () => {
    const { api } = (await serve({ quotas: { uploadsPerAddress: { burst: 1, perSecond: 0.001 } } }))
      .client;
    await api.upload(maze(SAFE_MAZE));
    expect(await rejection(api.upload(maze(SAFE_MAZE)))).to.include({ code: 'too-fast' });
  });
});

describe('random levels', () => {
  for (const level of ['random-dragon', 'random-wombat']) {
    it(`${level} is offered, is fresh for each start, and stays for "again"`, async () => {
      const server = await serve({ seed: null });
      expect((await server.client.api.levels()).levels.find(({ id }) => id === level)).to.include({
        random: true,
      });
      const [first, second] = await Promise.all([server.start(level), server.start(level)]);
      const { rows } = first.board;
      expect(second.board.rows).not.to.eql(rows);
      await first.move('q');
      expect((await first.again()).rows).to.eql(rows);
    });
  }
});
