import { expect } from 'chai';
import { pagesOf } from '../../server/store/journal.js';
import { afterTest } from './cleanup.js';
import { range } from './server.js';

/** What every store must do. `open` gives an empty one. */
export function storeContract(open) {
  let store;
  beforeEach(async () => {
    store = await open();
    afterTest(() => store.close());
  });

  it('reads back what was appended, in order and by page', async () => {
    await store.append('a', 0, ['0']);
    await store.append('a', 1, range(1200, 1).map(String));
    expect(await store.read('a', 0, 3)).to.eql(['0', '1', '2']);
    expect(await store.read('a', 1199, 10)).to.eql(['1199', '1200']);
    expect(await store.read('a', 1201, 10)).to.eql([]);
    expect(await store.read('b', 0, 10)).to.eql([]);
  });

  it('keeps any text as it is, in names and in entries', async () => {
    const texts = ["'); DROP TABLE entries; --", '"\\\n', 'Zoë 李 🐉', '{"a":1}', '', '007'];
    await store.append(texts[0], 0, texts);
    expect(await store.read(texts[0], 0, 10)).to.eql(texts);
  });

  it('refuses an append at a position that is taken or not yet reached, and adds none of it', async () => {
    await store.append('a', 0, ['0', '1']);
    for (const entries of [['x'], ['x', 'y', 'z']]) {
      for (const at of [0, 1, 3]) expect(await store.append('a', at, entries)).to.equal('conflict');
      expect(await store.append('b', 2, entries)).to.equal('conflict');
    }
    expect(await store.read('a', 0, 10)).to.eql(['0', '1']);
    expect(await store.read('b', 0, 10)).to.eql([]);
  });

  it('lets exactly one of many racing appends win', async () => {
    const outcomes = await Promise.all(
      range(20).map((writer) => store.append('a', 0, [`${writer}`])),
    );
    expect(outcomes.filter((outcome) => outcome === 'appended')).to.have.length(1);
    expect(await store.read('a', 0, 10)).to.eql([`${outcomes.indexOf('appended')}`]);
  });

  it('removes a log with its last use, and takes no more appends to it', async () => {
    await store.append('a', 0, ['0']);
    await store.setLastUse('a', { activeAt: 5, listed: true });
    await store.remove('a');
    expect(await store.append('a', 1, ['1'])).to.equal('conflict');
    expect([
      await store.read('a', 0, 1),
      await store.listedSince(0, 9),
      await store.idleSince(9, 9),
    ]).to.eql([[], [], []]);
  });

  it('ends a read early where the entries are large, but gives at least two', async () => {
    const entries = [...range(5).map((n) => `${n}`.repeat(100_000)), 'é'.repeat(200_000), 'x', 'y'];
    await store.append('a', 0, entries);
    const lengths = [];
    for (const from of [0, 3, 5, 6]) lengths.push((await store.read('a', from, 500)).length);
    expect(lengths).to.eql([3, 3, 2, 2]);
    const paged = [];
    for await (const page of pagesOf(store, 'a')) paged.push(...page);
    expect(paged).to.eql(entries);
  });

  it('stores an attachment once, for as long as a log uses it', async () => {
    let asked = 0;
    const attachment = (hash) => ({
      attachment: { hash, content: () => (asked++, `the ${hash}`) },
    });
    await store.append('a', 0, ['0'], attachment('one'));
    await store.append('a', 1, ['1'], attachment('one'));
    await store.append('a', 2, range(2500).map(String), attachment('two'));
    await store.append('b', 0, ['0'], attachment('one'));
    expect(await store.append('b', 0, ['0'], attachment('three'))).to.equal('conflict');
    const kept = () =>
      Promise.all(['one', 'two', 'three'].map((hash) => store.readAttachment(hash)));
    expect([asked, await kept()]).to.eql([2, ['the one', 'the two', undefined]]);
    await store.remove('a');
    expect(await kept()).to.eql(['the one', undefined, undefined]);
    await store.remove('b');
    expect(await kept()).to.eql([undefined, undefined, undefined]);
    await store.append('a', 0, ['anew']);
    expect(await store.read('a', 0, 9)).to.eql(['anew']);
  });

  it('finds the listed logs, newest first, and the idle ones', async () => {
    const lastUses = [
      ['old', 10, true],
      ['mid', 20, true],
      ['new', 30, true],
      ['done', 25, true],
      ['done', 15, false],
    ];
    for (const [log, activeAt, listed] of lastUses)
      await store.setLastUse(log, { activeAt, listed });
    expect(await store.listedSince(12, 9)).to.eql(['new', 'mid']);
    expect(await store.listedSince(0, 1)).to.eql(['new']);
    expect(await store.idleSince(20, 9)).to.have.members(['old', 'done']);
  });
}
