import { expect } from 'chai';
import { drawLevel, replayGame } from '../../shared/index.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { seedThat } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { move, range, rejection, serve, startRaw, watchRaw } from '../support/server.js';

/** Rushing past wins three games in four, and waiting first wins them all. */
const DEN = '|hPF|\n+- -+\n+-D-+\n+- -+';
const serveDen = (status = 'won') =>
  serve({ levels: { den: DEN }, huge: true, seed: seedThat(status, drawLevel(DEN), 'dd') });
const solved = (session) => session.waitFor('odds', ({ chance }) => chance !== null);
const oddsIn = async (socket) => (await socket.drain()).filter(({ type }) => type === 'odds');

describe('live odds', () => {
  it('reach spectators with each turn, and the player only on request', async () => {
    const server = await serveDen('lost');
    const player = await startRaw(server, 'den');
    const spectator = await server.watch(player.game);
    expect(await solved(spectator)).to.eql({ type: 'odds', game: player.game, turn: 0, chance: 1 });
    expect(await oddsIn(player)).to.eql([]);
    player.send({ type: 'show-odds', show: true }, move('d'));
    expect((await oddsIn(player)).map(({ turn, chance }) => [turn, chance])).to.eql([
      [0, 1],
      [1, 0],
    ]);
    expect(await spectator.waitFor('odds', ({ turn }) => turn === 1)).to.include({ chance: 0 });
  });

  it('are solved once for a level, while its games go on', async () => {
    const server = await serve();
    const { workers } = server.parts;
    const [run, jobs] = [workers.run.bind(workers), []];
    workers.run = (name, ...rest) => jobs.push(name) && run(name, ...rest);
    const games = await Promise.all(range(3).map(() => server.start('classic')));
    const spectators = await Promise.all(games.map((game) => server.watch(game.id)));
    await games[0].play('dd');
    expect(await spectators[0].waitFor('odds', ({ turn }) => turn === 2)).to.include({
      chance: null,
      reason: 'solving',
    });
    expect((await solved(spectators[1])).chance).to.be.closeTo(0.9966, 0.0001);
    expect(jobs).to.eql(['solve']);
  });

  it('leave games playable when the queue is full', async () => {
    const server = await serve({
      levels: Object.fromEntries(
        range(40, 4).map((length) => [`hall${length}`, `|hP${' '.repeat(length)}F|D|`]),
      ),
    });
    const games = await Promise.all(range(40, 4).map((length) => server.start(`hall${length}`)));
    const spectators = await Promise.all(games.map((game) => server.watch(game.id)));
    for (const [index, game] of games.entries()) {
      while (spectators[index].latest('odds')?.chance !== 1) await game.move('f');
    }
    expect(spectators.map((spectator) => spectator.latest('odds').chance)).to.eql(
      Array(40).fill(1),
    );
  });

  it('say when a maze is too large, and are absent from a dungeon', async () => {
    const server = await serve({
      levels: { hall: ['hPDF|', ...Array(100).fill('   ||')].join('\n') },
    });
    const [large, dungeon] = [await server.start('hall'), await server.start('dungeon')];
    expect(await oddsIn(await watchRaw(server, large.id))).to.eql([
      { type: 'odds', game: large.id, turn: 0, chance: null, reason: 'too-large' },
    ]);
    expect(await oddsIn(await watchRaw(server, dungeon.id))).to.eql([]);
    await large.move('q');
    expect((await rejection(server.client.api.review(large.id))).message).to.contain(
      '300 open squares',
    );
  });

  it('go to whom the instructor says, and mistakes go into the results', async () => {
    const server = await serveDen();
    const room = await openClass(server);
    const ada = await room.join('Ada', { level: 'den' });
    const spectator = await watchRaw(server, ada.id);
    await room.wall.untilStudent(({ chance }) => chance === 1);
    expect([await oddsIn(spectator), (await ada.showOdds(true)).code]).to.eql([[], 'odds-off']);
    await room.control('set', { odds: 'spectators' });
    expect([(await oddsIn(spectator)).at(-1).chance, (await ada.showOdds(true)).code]).to.eql([
      1,
      'odds-off',
    ]);
    await room.control('set', { odds: 'everyone' });
    await ada.showOdds(true);
    await solved(ada);
    await room.control('set', { odds: 'instructor' });
    await ada.play('dd');
    expect([ada.latest('odds').reason, (await oddsIn(spectator)).at(-1).reason]).to.eql([
      'hidden',
      'hidden',
    ]);
    expect((await room.results())[0]).to.include({ givenAway: 0.25 });
    expect(await server.client.api.resultsCsv(room.code, room.key)).to.match(
      /,chance given away,.*\(points\),steered,note\r\n.*,0\.25,1,.*,25,,\r\n/,
    );
  });
});

describe('a practice game', () => {
  it('begins from a board, is marked and unlisted, and replays and converts like any other', async () => {
    const server = await serveDen();
    const position = await (await server.start('den')).move('d');
    const practice = await server.start('den', { position });
    expect([practice.joined.practice, practice.board.rows, practice.board.turn]).to.eql([
      true,
      position.rows,
      0,
    ]);
    expect((await server.client.api.games()).games.map(({ game }) => game)).not.to.include(
      practice.id,
    );
    await practice.move('d');
    const replay = await server.client.api.replay(practice.id);
    expect(replayGame(replay).value).to.include({ status: 'won', turn: 1 });
    expect(
      (
        await runCli(['test', 'saved.json'], {
          cwd: folderWith({ 'saved.json': JSON.stringify(replay) }),
        })
      ).status,
    ).to.equal(0);
    expect((await practice.again()).rows).to.eql(position.rows);
  });

  it('is refused in a position that the rules cannot lead to', async () => {
    const server = await serve();
    const at = (col, row = 1) => ({ row, col });
    const positions = [
      [at(0), [at(7)]],
      [at(7), [at(1)]],
      [at(1), []],
      [at(3), [at(7)]],
      [at(900), [at(7)]],
    ];
    for (const [player, monsters] of positions) {
      expect(
        await rejection(server.start('safe', { position: { player, monsters, inventory: {} } })),
      ).to.include({ code: 'bad-options' });
    }
  });
});
