import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readRelease } from '../../server/basics/release.js';
import { Addresses } from '../../server/transport/addresses.js';
import { Networks, rankAddresses } from '../../server/transport/networks.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { parseReplay, replayGame } from '../../shared/index.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE, SAFE_ROUTE, TWO_FLOORS } from '../support/levels.js';
import { http, metric, rejection, serve } from '../support/server.js';

describe('HTTP', () => {
  it('lists the shipped levels with previews, and a guide for each game', async () => {
    const { levels, guides } = await (await serve()).client.api.levels();
    expect(levels.map(({ id }) => id)).to.include.members([
      'classic',
      'dungeon',
      'first-maze',
      'first-dungeon',
    ]);
    expect(levels.find(({ id }) => id === 'dungeon')).to.include({ ruleset: 'wombat', floors: 3 });
    expect(levels[0].preview[1]).to.equal('|h  |   |      D  | |');
    expect(guides)
      .to.have.keys(SHIPPED_GAMES.rulesets.map(({ id }) => id))
      .and.include.keys('dragon', 'wombat');
  });

  it('lists live games only, and shows one with its board', async () => {
    const server = await serve();
    const [live, finished] = [
      await server.start({ level: 'safe', name: 'Ada' }),
      await server.start('safe'),
    ];
    await live.move('d');
    await finished.move('q');
    await server.watch(live.id);
    const { games } = await server.client.api.games();
    expect(games).to.have.length(1);
    expect(games[0]).to.include({
      game: live.id,
      name: 'Ada',
      turn: 1,
      spectators: 1,
      link: `${server.url}/watch/${live.id}`,
    });
    expect((await server.client.api.game(live.id)).board).to.eql(live.board);
  });

  it('gives a finished game as a replay that runs to the same board', async () => {
    const server = await serve({ seed: null });
    const player = await server.start('pen');
    await player.move('w');
    await player.play(`FFF${SAFE_ROUTE}`);
    const replay = parseReplay(
      (await http(`${server.url}/api/games/${player.id}/replay`)).text,
    ).value;
    expect(replay).to.deep.include({
      version: 1,
      keys: 'fffdddd',
      outcome: { status: 'won', turn: 7 },
    });
    expect(replayGame(replay).value.state.dragon).to.eql(player.board.monsters[0]);
  });

  for (const [path, status, code] of [
    ['api/games/NOSUCH', 404, 'no-game'],
    ['api/nothing', 404, 'not-found'],
    ['api/games/%E0', 400, 'bad-message'],
    ['assets/..%2f..%2fpackage.json', 404, 'not-found'],
  ]) {
    it(`answers /${path} with ${status} and ${code}`, async () => {
      const response = await http(`${(await serve()).url}/${path}`);
      expect(response).to.include({ status });
      expect(response.body).to.have.keys('code', 'message').and.include({ code });
    });
  }

  it('sets a strict content security policy that does not assume TLS', async () => {
    const { headers } = await http((await serve()).url);
    expect(headers.get('content-security-policy'))
      .to.contain("default-src 'none'")
      .and.not.match(/unsafe|upgrade-insecure|https:/);
    expect(headers.has('strict-transport-security')).to.equal(false);
  });

  it('reports health and metrics', async () => {
    const server = await serve();
    await (await server.start('safe')).play('dd');
    expect(await http(`${server.url}/healthz`)).to.deep.include({
      status: 200,
      body: { status: 'ok', release: readRelease() },
    });
    const names = [
      'moves_total',
      'connections',
      'games_in_memory',
      'games_started_total{ruleset="dragon"}',
    ];
    expect(await Promise.all(names.map((name) => metric(server, `mazecast_${name}`)))).to.eql([
      2, 1, 1, 1,
    ]);
  });

  it('serves under a path prefix, whether or not the proxy takes it off', async () => {
    const server = await serve({ publicUrl: 'https://school.example/cs/maze/' });
    for (const path of ['/cs/maze', '/cs/maze/watch/ABC', '/watch/ABC']) {
      expect((await http(server.url + path)).text, path).to.contain('<base href="/cs/maze/"');
    }
    const player = await server.start('safe');
    expect(player.joined.link).to.equal(`https://school.example/cs/maze/watch/${player.id}`);
  });
});

describe('links to share', () => {
  const card = (address, mac = '3c:22:fb:01:02:03') => [
    { family: 'IPv4', internal: false, address, mac },
  ];

  for (const [name, other] of Object.entries({
    "a container's bridge": { docker0: card('172.17.0.1', '02:42:ac:11:00:01') },
    "VirtualBox's adapter, under a plain name": {
      'Ethernet 2': card('192.168.56.1', '0a:00:27:00:00:05'),
    },
    Tailscale: { Tailscale: card('100.101.102.103', '00:00:00:00:00:00') },
    'a card with no network': { Ethernet: card('169.254.3.4') },
  }))
    it(`prefer Wi-Fi to ${name}, and keep both`, () => {
      expect(rankAddresses({ ...other, 'Wi-Fi': card('192.0.2.7') })).to.eql([
        '192.0.2.7',
        Object.values(other)[0][0].address,
      ]);
    });

  it("carry the machine's address for a player who came by localhost, and keep any other name", () => {
    const addresses = Object.assign(new Addresses({ host: '0.0.0.0' }), { port: 3000 });
    for (const host of ['localhost:3000', '127.0.0.1:3000', '[::1]:3000', undefined]) {
      expect(addresses.shareUrl(host)).to.equal(
        `http://${new Networks().addresses()[0] ?? '127.0.0.1'}:3000`,
      );
    }
    expect(addresses.shareUrl('lab-pc.example:8080')).to.equal('http://lab-pc.example:8080');
  });
});

describe('--levels', () => {
  it('offers each sub-folder and lone maze, and ignores the rest', async () => {
    const folder = folderWith({
      'lone.txt': SAFE_MAZE,
      'boxed/maze.txt': SAFE_MAZE,
      'two/floor_1': TWO_FLOORS[0],
      'two/Floor_2.TXT': TWO_FLOORS[1],
      'two/floor_2~': 'old',
      'two/README.md': '# Mine',
      'README.txt': 'Levels for week 3',
      '.DS_Store': '\0',
      'broken/maze.txt': SAFE_MAZE.replace('P', '?'),
    });
    const warnings = [];
    const server = await serve({
      levelFolders: [folder],
      log: { warn: (fields) => warnings.push(fields), debug: () => undefined },
    });
    const ids = (await server.client.api.levels()).levels.map(({ id }) => id);
    expect(ids).to.include.members(['lone', 'boxed', 'two']).and.not.include('broken');
    expect(warnings.map(({ levelName }) => levelName)).to.eql(['broken']);
    expect((await rejection(server.start('broken'))).message).to.contain(
      'maze.txt:3:6: "?" is not a tile',
    );
    expect(await (await server.start('two')).play('ddudd')).to.include({ status: 'won' });
  });

  it('uses an edited file for new games only, with no restart', async () => {
    const folder = folderWith({ 'mine.txt': '|hPF|D|' });
    const server = await serve({ levelFolders: [folder] });
    const old = await server.start('mine');
    writeFileSync(join(folder, 'mine.txt'), '|hP F|D|');
    expect((await server.start('mine')).board.rows).to.eql(['|hP F|D|']);
    expect(await old.play('dd')).to.include({ status: 'won' });
    expect((await old.again()).rows).to.eql(['|hP F|D|']);
  });
});
