import { join } from 'node:path';
import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { useAddedGame } from '../support/added-game.js';
import { folderWith } from '../support/cleanup.js';
import { runCli, serveProcess } from '../support/programs.js';
import { http, rejection } from '../support/server.js';

const { version: VERSION } = SHIPPED_GAMES.findRuleset('dragon');
const DRAGON = 'shared/games/dragon/ruleset.ts';
const LEVELS = { 'open.txt': '+-----+\n|h P F|\n|     |\n|    D|\n+-----+' };
const START = { level: 'open', seed: 'versions' };

/** Plays until the dragon has drawn a few times. */
async function playSome(client) {
  const game = await client.start(START);
  await game.play('fff');
  return game;
}

async function oddsOf(client, { id }) {
  return (await (await client.watch(id)).waitFor('odds', ({ chance }) => chance !== null)).chance;
}

describe('a second version of the rules', () => {
  const upgraded = useAddedGame(DRAGON, 'dragonMaze', {
    [DRAGON]: [`version: ${VERSION}`, `version: ${VERSION + 1}`],
    'shared/games/dragon/rules.ts': ['pick(dice, DIRECTIONS)', 'DIRECTIONS[2]'],
  });

  it('is for new games, while a stored one keeps its board, its future, its odds and its replay', async () => {
    const args = ['--levels', folderWith(LEVELS)];
    const old = await serveProcess(args);
    const [stored, twin] = [await playSome(old.client), await playSome(old.client)];
    const odds = await oddsOf(old.client, stored);
    const { rows: future } = await twin.play('fq');
    const review = await old.client.api.review(twin.id);
    await old.stop('SIGTERM');

    const { client } = await upgraded.serve(args, old.data);
    const fresh = await playSome(client);
    expect(fresh.board.monsters)
      .to.eql([{ row: 3, col: 2 }])
      .and.not.eql(stored.board.monsters);
    expect(await oddsOf(client, fresh)).to.not.equal(odds);

    const resumed = await client.resume(stored.id, stored.token);
    expect(resumed.board).to.eql(stored.board);
    expect(await oddsOf(client, resumed)).to.equal(odds);
    expect((await resumed.play('fq')).rows).to.eql(future);
    expect(await client.api.review(stored.id)).to.eql(review);

    const replay = await client.api.replay(stored.id);
    expect(replay.rulesetVersion).to.equal(VERSION);
    const file = join(folderWith({ 'game.json': JSON.stringify(replay) }), 'game.json');
    expect((await upgraded.runCli(['replay', file])).stdout).to.contain(future.join('\n'));
  });

  it('is not for a latecomer to a round that began before it', async () => {
    const args = ['--levels', folderWith(LEVELS)];
    const old = await serveProcess(args);
    const { code, key } = await old.client.api.createClass('Lab');
    await old.client.api.control(code, key, { action: 'start-round', ...START });
    const { rows } = await (await old.client.start({ class: code, name: 'Early' })).play('fff');
    await old.stop('SIGTERM');

    const { client } = await upgraded.serve(args, old.data);
    const late = await client.start({ class: code, name: 'Late' });
    expect((await late.play('fff')).rows).to.eql(rows);
    await client.api.control(code, key, { action: 'start-round', ...START });
    await late.again();
    expect((await late.play('fff')).rows).not.to.eql(rows);
  });

  it('is refused by name where it is unknown, and its game is kept for a server that knows it', async () => {
    const args = ['--levels', folderWith(LEVELS)];
    const first = await upgraded.serve(args);
    const [stored, finished] = [await playSome(first.client), await playSome(first.client)];
    await finished.play('q');
    const saved = folderWith({
      'game.json': JSON.stringify(await first.client.api.replay(finished.id)),
    });
    await first.stop('SIGTERM');

    const message = `This Mazecast lacks version ${VERSION + 1} of the game "dragon".`;
    const old = await serveProcess(args, { data: first.data });
    expect(await rejection(old.client.resume(stored.id, stored.token))).to.include({
      code: 'no-ruleset',
      message,
    });
    expect(await http(`${old.url}/api/games/${stored.id}`)).to.include({ status: 501 });
    const other = await old.client.start('classic');
    expect((await old.client.api.games()).games.map(({ game }) => game)).to.eql([other.id]);
    expect((await runCli(['replay', join(saved, 'game.json')])).stderr).to.contain(message);
    await old.stop('SIGTERM');

    const { client } = await upgraded.serve(args, first.data);
    expect((await client.resume(stored.id, stored.token)).board).to.eql(stored.board);
  });
});

describe('a copy of the rules whose version was not raised', () => {
  const copied = useAddedGame(DRAGON, 'dragonMaze');

  it('keeps every command from starting', async () => {
    const { status, stderr } = await copied.runCli(['serve', '--port', '0']);
    expect(status).to.equal(1);
    expect(stderr).to.contain(`Version ${VERSION} of "dragon" is listed twice`);
  });
});
