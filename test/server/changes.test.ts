import { once } from 'node:events';
import { expect } from 'chai';
import fc from 'fast-check';
import { WebSocket } from 'ws';
import { Rebuilder } from '../../client/sdk/rebuilder.js';
import { ChangeEncoder } from '../../server/transport/delivery/change-encoder.js';
import { applyEdits, fieldsOf, findEdits } from '../../shared/protocol/changes.js';
import { castRows, LEVELS } from '../support/casts.js';
import { afterTest } from '../support/cleanup.js';
import { CLASSIC_ROUTE, seedThat, shipped } from '../support/levels.js';
import { boardsOf, connectTo, range, serve, until, watchRaw } from '../support/server.js';

/** A spectator that asks for changes, and keeps each frame as it came. */
async function watchFrames(server, game) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws?changes`);
  afterTest(() => socket.terminate());
  const [frames, messages, rebuilder] = [[], [], new Rebuilder()];
  socket.on('message', (data) => {
    frames.push(String(data));
    messages.push(rebuilder.read(String(data)));
  });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'watch', game }));
  const has = (type, test) =>
    until(() => messages.some((each) => each.type === type && test(each)));
  await has('board', () => true);
  return { socket, frames, messages, has };
}

describe('changes', () => {
  it('turn the JSON of any message into that of any other', () => {
    const value = fc.oneof(
      fc.jsonValue(),
      fc.array(fc.string({ unit: 'grapheme' })),
      fc.constant(undefined),
    );
    const message = fc.record({ a: value, b: value, c: value }, { requiredKeys: [] });
    fc.assert(
      fc.property(message, message, (before, changed) => {
        const after = { ...before, ...changed };
        const edits = JSON.parse(JSON.stringify(findEdits(fieldsOf(before), fieldsOf(after))));
        expect(applyEdits(JSON.stringify(before), edits)).to.equal(JSON.stringify(after));
      }),
      { seed: 25, numRuns: 500 },
    );
  });

  it('give the same boards as whole ones do, in any game and from any moment of joining', async () => {
    const server = await serve({ huge: true });
    const keys = fc.array(fc.constantFrom(...'wasdfu'), { maxLength: 40, size: 'max' });
    const level = fc.constantFrom('classic', 'dungeon', 'pen', 'tower', 'huge');
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(level, fc.nat(), keys, keys, async (name, seed, early, late) => {
        const player = await server.start(name, { seed: `${seed}` });
        const own = boardsOf(player);
        for (const key of early) await player.move(key);
        const [whole, changed] = [await watchRaw(server, player.id), await server.watch(player.id)];
        const [rebuilt, before] = [boardsOf(changed), own.length];
        for (const key of [...late, 'q']) await player.move(key);
        await changed.untilOver();
        const sent = (await whole.drain()).filter(({ type }) => type === 'board');
        expect(JSON.stringify(rebuilt)).to.equal(JSON.stringify(sent));
        expect(own.slice(before)).to.eql(sent);
        compared += sent.length;
        for (const each of [whole, changed, player]) each.close();
      }),
      { seed: 25, numRuns: 25 },
    );
    expect(compared).to.be.above(200);
  });

  it("give a cast's boards too", async () => {
    const server = await serve({ levels: LEVELS });
    const cast = await server.client.cast('corridor');
    const [whole, changed] = [await watchRaw(server, cast.id), await server.watch(cast.id)];
    const rebuilt = boardsOf(changed);
    await castRows(cast, [
      ['d', '| hP F|D  |'],
      ['d', '|  H F|  D|'],
      ['q', undefined, 'stopped'],
    ]);
    await changed.untilOver();
    expect(rebuilt).to.have.length(3);
    expect(rebuilt).to.eql((await whole.drain()).filter(({ type }) => type === 'board'));
  });

  it('take at most 200 bytes for an ordinary turn on classic, odds included', async () => {
    const server = await serve({ seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE) });
    const player = await server.start('classic');
    const spectator = await watchFrames(server, player.id);
    await spectator.has('odds', ({ chance }) => chance !== null);
    const from = spectator.frames.length;
    await player.play(CLASSIC_ROUTE);
    await spectator.has('odds', ({ turn }) => turn === CLASSIC_ROUTE.length);
    const bytes = new Map();
    for (const [index, { type, turn }] of spectator.messages.entries())
      if (index >= from && type !== 'audience')
        bytes.set(turn, (bytes.get(turn) ?? 0) + spectator.frames[index].length + 4);
    expect([...bytes.keys()]).to.eql(range(CLASSIC_ROUTE.length, 1));
    expect([...bytes.values()].reduce((sum, size) => sum + size) / bytes.size).to.be.below(180);
    // The rescue and the win each bring a sentence.
    const eventful = spectator.messages.filter(({ events }) => events?.length);
    expect([...bytes.keys()].filter((turn) => bytes.get(turn) > 200)).to.eql(
      eventful.map(({ turn }) => turn),
    );
    expect(eventful).to.have.length(2);
  });

  it('take as little on the largest floor', async () => {
    const server = await serve({ huge: true });
    const player = await server.start('huge');
    const spectator = await watchFrames(server, player.id);
    await player.play('d');
    await spectator.has('board', ({ turn }) => turn === 1);
    const [first, second] = spectator.frames.filter(
      (_, at) => spectator.messages[at].type === 'board',
    );
    expect([first.length > 40_000, second.length < 200]).to.eql([true, true]);
  });

  it('are encoded once for all, and a whole board follows a gap or a new join', async () => {
    const player = await (await serve()).start('classic');
    const boards = [player.board];
    for (const key of 'fff') boards.push(await player.move(key));
    const [first, second, third] = range(3).map(() => new ChangeEncoder());
    const isWhole = (frame) => frame.includes('"type":"board"');
    expect([first, second, third].map((each) => isWhole(each.frameOf(boards[0])))).to.eql([
      true,
      true,
      true,
    ]);
    const frame = first.frameOf(boards[1]);
    expect(isWhole(frame)).to.equal(false);
    expect(second.frameOf(boards[1])).to.equal(frame);
    expect(isWhole(third.frameOf(boards[2]))).to.equal(true);
    first.frameOf(player.joined);
    expect(isWhole(first.frameOf(boards[2]))).to.equal(true);
  });

  it('are not spoilt by a program that alters the boards it is given', async () => {
    const server = await serve();
    const player = await server.start('classic');
    const other = await connectTo(server.url, { changes: false }).watch(player.id);
    player.board.rows.length = 0;
    player.board.goals[0].row = 99;
    expect(await player.move('d')).to.eql(await other.boardAt(1));
  });
});
