import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { Scratch } from '../../runner/files/scratch.js';
import { unpack } from '../../runner/unpacking/unpack.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { mark, needsCompilers, PYTHON_GAME, SHORT_COURSE } from '../support/hand-ins.js';
import { findProgram, needs } from '../support/programs.js';
import { range } from '../support/server.js';

const GAME = { 'Zoë 迷路/game.py': PYTHON_GAME };
const zipOf = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]),
      ),
    ),
  );
const many = (folder, count) =>
  Object.fromEntries(range(count).map((number) => [`${folder}/${number}.py`, '']));

function packedBy(name, command, files = GAME) {
  const path = join(folderWith(), name);
  execFileSync('sh', ['-c', command, path], {
    cwd: folderWith(files),
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  });
  return readFileSync(path);
}
const tarOf = (files) => packedBy('a.tar.gz', 'tar czf "$0" .', files);
const sevenZipOf = (flags = '', files = GAME) => packedBy('a.7z', `7zz a ${flags} "$0" .`, files);

/** RAR 5 with no compression, since no free program writes that format. */
function rarOf(name, text) {
  const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...number(value >> 7)]);
  const sumOf = (data) => Buffer.from(Uint32Array.of(crc32(data)).buffer);
  const block = (...fields) => {
    const header = Buffer.from([...number(fields.length), ...fields]);
    return Buffer.concat([sumOf(header), header]);
  };
  const [data, path] = [Buffer.from(text), Buffer.from(name)];
  const size = number(data.length);
  const file = block(2, 2, ...size, 4, ...size, 0x20, ...sumOf(data), 0, 0, path.length, ...path);
  return Buffer.concat([
    Buffer.from('Rar!\x1a\x07\x01\x00'),
    block(1, 0, 0),
    file,
    data,
    block(5, 0, 0),
  ]);
}

/** As macOS writes it. */
function withoutUtf8Flag(zip) {
  zip[zip.indexOf('PK\x03\x04') + 7] &= ~8;
  zip[zip.indexOf('PK\x01\x02') + 9] &= ~8;
  return zip;
}

async function unpacked(files, name = Object.keys(files)[0]) {
  const scratch = new Scratch(folderWith());
  afterTest(scratch.remove);
  await unpack(scratch, join(folderWith(files), name), false);
  const texts = Object.fromEntries(
    scratch.files().map((path) => [scratch.nameOf(path), scratch.textOf(path)]),
  );
  return { texts, changes: scratch.changes };
}
const refusalOf = (...args) =>
  unpacked(...args).then(
    ({ texts }) => Object.keys(texts),
    ({ message }) => message,
  );

describe('unpacking a hand-in', () => {
  needs(findProgram('7zz'), 'These tests need 7-Zip: "apt install 7zip".');

  const ARCHIVES = {
    'a.zip': () => zipOf(GAME),
    'from-a-mac.zip': () => withoutUtf8Flag(zipOf(GAME)),
    'a.tar.gz': () => tarOf(GAME),
    'a.tar': () => packedBy('a.tar', 'tar cf "$0" --format=pax .'),
    'a.rar': () => rarOf(...Object.entries(GAME)[0]),
    'really-tar.zip': () => tarOf(GAME),
    'with-git.zip': () => zipOf({ ...many('.git/objects', 5001), ...GAME }),
    'with-venv.zip': () =>
      zipOf({ ...many('.venv/lib', 5001), ...many('env/lib/site-packages', 9), ...GAME }),
  };
  for (const [name, pack] of Object.entries(ARCHIVES))
    it(`gives the files of ${name} under their own names`, async () => {
      expect((await unpacked({ [name]: pack() })).texts).to.eql(GAME);
    });

  it('loses no file of a 7z, whose names can be read only as far as they are ASCII', async () => {
    const files = { 'a/game.py': 'a', '迷宫.py': 'b', '地图.py': 'c' };
    const { texts, changes } = await unpacked({ 'a.7z': sevenZipOf('', files) });
    expect(texts).to.eql({ 'a/game.py': 'a', '__.py': 'c', '__2.py': 'b' });
    expect(changes.join()).to.contain('each letter outside ASCII became "_"');
  });

  it('opens the one zip in a folder, and a zip in a zip, and says so', async () => {
    expect(
      await unpacked(
        {
          'ann/work.zip': zipOf({ 'inner.tar.gz': tarOf({ 'game.py': 'x' }) }),
          'ann/notes.txt': '',
        },
        'ann',
      ),
    ).to.eql({
      texts: { 'notes.txt': '', 'work/inner/game.py': 'x' },
      changes: ['work.zip was unpacked.', 'work/inner.tar.gz was unpacked.'],
    });
  });

  it('leaves a backup beside the source closed, and says so', async () => {
    const { changes } = await unpacked({ 'a.zip': zipOf({ ...GAME, 'old.zip': 'damaged' }) });
    expect(changes).to.eql(['old.zip was not opened, because there is source beside it.']);
  });

  it('opens a zip beside a helper script', async () => {
    const { changes } = await unpacked({
      'a.zip': zipOf({ 'draw.py': 'print()', 'b.zip': zipOf(GAME) }),
    });
    expect(changes).to.eql(['b.zip was unpacked.']);
  });

  it('names what is wrong with an archive', async () => {
    const half = (archive) => archive.subarray(0, archive.length / 2);
    const nested = range(4).reduce((inner) => zipOf({ 'a.zip': inner }), zipOf(GAME));
    const CASES = [
      [{ 'a.zip': half(zipOf(GAME)) }, /^It cannot be unpacked: .*damaged or cut short/],
      [{ 'a.zip': zipOf({ 'b.zip': half(zipOf(GAME)) }) }, /^b.zip cannot be unpacked/],
      [{ 'a.tar.gz': half(tarOf(GAME)) }, /^It cannot be unpacked: .*(damaged|truncated)/i],
      [{ 'a.7z': half(sevenZipOf()) }, /^It cannot be unpacked: .*damaged/],
      [{ 'a.7z': sevenZipOf('-psecret') }, /locked with a password/],
      [{ 'a.7z': sevenZipOf('-psecret -mhe') }, /locked with a password/],
      [{ 'a.zip': packedBy('a.zip', '7zz a -psecret "$0" .') }, /locked with a password/],
      [{ 'a.zip': packedBy('a.zip', '7zz a -mm=Deflate64 "$0" .') }, /in an unusual way/],
      [{ 'a.tar': packedBy('a.tar', 'tar cf "$0" .').subarray(0, 2000) }, /cut short/],
      [{ 'a.rar': half(rarOf('game.py', PYTHON_GAME)) }, /cut short/],
      [{ 'a.zip': '' }, /it is no zip, tar, 7z or RAR file/],
      [{ 'a.pdf': '%PDF-1.4' }, /it is no zip, tar, 7z or RAR file/],
      [{ 'a.rar': rarOf('../game.py', '') }, /invalid relative path/],
      [{ 'a.zip': nested }, /too many archives/],
    ];
    for (const [files, cause] of CASES) expect(await refusalOf(files)).to.match(cause);
  });

  it('holds all the archives of a hand-in to one limit @long', async () => {
    const files = {
      'a.zip': zipOf({ 'b.zip': zipOf(many('b', 2600)), 'c.zip': zipOf(many('c', 2600)) }),
    };
    expect(await refusalOf(files)).to.contain('too large');
    const bomb = packedBy('a.tar.gz', 'truncate -s 201M game.py && tar czf "$0" game.py');
    expect(await refusalOf({ 'a.tar.gz': bomb })).to.contain('too large');
    const padding = gzipSync(Buffer.alloc(50 * 1024 * 1024));
    const padded = Buffer.concat([tarOf(GAME), ...range(40).map(() => padding)]);
    expect(await refusalOf({ 'a.tar.gz': padded })).to.contain('too large');
  });

  it('leaves out a link', async () => {
    const archive = packedBy('a.tar', 'ln -s /etc/passwd link && tar cf "$0" .');
    expect((await unpacked({ 'a.tar': archive })).texts).to.eql(GAME);
  });

  describe('for marking', () => {
    needsCompilers();

    it('gives each kind of archive the same marks @long', async () => {
      const pile = {
        'a.7z': sevenZipOf(),
        'b.rar': ARCHIVES['a.rar'](),
        'c/c.tar.gz': tarOf(GAME),
      };
      const cwd = folderWith({ ...pile, 'mazecast-course.yaml': SHORT_COURSE });
      const reports = await mark('dragon', cwd, ['a.7z', 'b.rar', 'c']);
      expect(Object.values(reports).map(({ points }) => points.earned)).to.eql([4, 4, 4]);
    });
  });
});
