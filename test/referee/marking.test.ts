import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { afterTest, folderWith } from '../support/cleanup.js';
import { zipOf } from '../support/downloads.js';
import {
  needsCompilers,
  NO_RESCUE,
  PYTHON_GAME as GAME,
  SHORT_COURSE,
  withVerdict,
} from '../support/hand-ins.js';
import { runCli } from '../support/programs.js';

const MAZE = readFileSync('levels/classic/maze.txt', 'utf8');

/** Its one file has 100 KB, whatever it claims. */
function zipBomb(claimedBytes) {
  const zip = Buffer.from(zipOf({ 'game.py': '0'.repeat(100_000) }));
  zip.writeUInt32LE(claimedBytes, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

describe('mazecast mark @long', () => {
  needsCompilers();
  const mark = async (cwd, ...args) => {
    const paths = readdirSync(join(cwd, 'in')).map((name) => join('in', name));
    const { stdout, status, stderr } = await runCli(
      ['mark', 'dragon', ...paths, '--json', ...args],
      { cwd },
    );
    expect(status, stderr).to.equal(0);
    return Object.fromEntries(JSON.parse(stdout).map((report) => [report.path.slice(3), report]));
  };

  it('marks folders and zip files, and keeps what they print as text', async () => {
    const nasty = '<script>alert(1)</script>\x1b]0;title\x07';
    const cwd = folderWith({
      'mazecast-course.yaml': SHORT_COURSE,
      'in/good/game.py': GAME,
      'in/good/maze.txt': MAZE,
      'in/cheat/game.py': GAME.replace(...NO_RESCUE),
      'in/cheat/maze.txt': MAZE.replace('D', 'd'),
      'in/cheat/mazecast-course.yaml': 'skip: [rescue]',
      'in/zipped.zip': zipOf({ 'work/game.py': GAME, '__MACOSX/work/._game.py': 'junk' }),
      'in/<b>,"noisy"/main.py': `print(${JSON.stringify(nasty)})`,
    });
    const reports = await mark(cwd, '--out', 'marks');
    expect(Object.values(reports).map(({ ok }) => ok)).to.eql([false, false, true, true]);
    expect(reports.cheat.levels[0].problems[0]).to.contain('writes "d" as "D"');

    expect(
      parse(readFileSync(join(cwd, 'marks/marks.csv')), { bom: true }).map((line) =>
        line.slice(0, 9).join(' '),
      ),
    ).to.eql([
      'path maze-shown hero-moves rescue win points out of set aside own levels',
      'in/<b>,"noisy" unknown unknown unknown unknown 0 0 4 none',
      'in/cheat pass pass fail pass 3 4 0 refused',
      'in/good pass pass pass pass 4 4 0 ok',
      'in/zipped.zip pass pass pass pass 4 4 0 none',
    ]);
    const page = readFileSync(join(cwd, 'marks/index.html'), 'utf8');
    expect(page)
      .to.contain('&#60;script&#62;alert(1)')
      .and.contain('<td>rescue</td><td>1 of 3</td>')
      .and.contain('<mark>h</mark>');
    expect(page).not.to.match(/<script|<b>,|https?:/);
    expect(page).not.to.contain('\x1b');
  });

  it('speaks up about paths that look like a slip, and marks no folder of marks', async () => {
    const cwd = folderWith({
      'pile/ann/a.py': 'print()',
      'pile/bob/b.py': 'print()',
      'marks/marks.csv': 'earlier',
    });
    expect(await runCli(['mark', 'dragon', 'nothing/*'], { cwd })).to.include({
      status: 1,
      stderr: 'There is no hand-in at nothing/*.\n',
    });
    expect(readFileSync(join(cwd, 'marks/marks.csv'), 'utf8')).to.equal('earlier');
    const { stdout, stderr } = await runCli(['mark', 'dragon', 'marks', 'pile'], { cwd });
    expect(stderr).to.contain('pile is marked as one hand-in, though it seems to hold 2');
    expect(stdout).to.contain('Marked 1 hand-in.');
    expect(readFileSync(join(cwd, 'marks/earlier-1-marks.csv'), 'utf8')).to.equal('earlier');
  });

  it('lets a hostile hand-in cost only its own row', async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': SHORT_COURSE,
      'in/bomb.zip': zipBomb(300_000_000),
      'in/broken/main.cpp': 'int main() { return oops; }',
      'in/escape.zip': zipOf({ '../../game.py': GAME }),
      'in/floods/main.py': 'while True: print("x" * 999)',
      'in/forks/main.py': 'import os, time\nfor _ in range(7): os.fork()\ntime.sleep(99)',
      'in/good/game.py': GAME,
      'in/hogs/main.py': 'import time\nheld = b"x" * 1200_000_000\ntime.sleep(99)',
      'in/liar.zip': zipBomb(10),
      'in/notes.pdf': '%PDF',
      'in/spins/main.py': 'while True: pass',
    });
    const { good, ...others } = await mark(cwd);
    expect(withVerdict(good, 'pass')).to.have.length(4);
    const causes = [
      /too large/,
      /does not build/,
      /invalid relative path/,
      /printed without end/,
      /more than 64 processes/,
      /more than 1024 MB/,
      /too many bytes/,
      /cannot be unpacked/,
      /endless loop/,
    ];
    Object.values(others).forEach(({ ok, problem }, index) =>
      expect(!ok && problem).to.match(causes[index]),
    );
    expect(others.broken.output).to.contain('main.cpp:1');
  });

  it('builds and runs a hand-in with no network, no home, no other hand-in and nothing writable', async () => {
    const listener = createServer().listen(0, '127.0.0.1');
    afterTest(() => listener.close());
    await once(listener, 'listening');
    const home = folderWith({ 'marks.txt': 'secret' });
    const cwd = folderWith({ 'in/other/answer.txt': 'secret', 'in/spy/note': '' });
    const tries = {
      network: `socket.create_connection(("127.0.0.1", ${listener.address().port}))`,
      home: `open("${home}/marks.txt")`,
      link: 'open("link")',
      other: `open("${cwd}/in/other/answer.txt")`,
      write: `open("${cwd}/in/spy/planted", "w")`,
      root: 'open("/planted", "w")',
      secret: 'os.environ["MARKER_SECRET"]',
      terminals: 'os.listdir("/proc/self/fd")[4]',
      scratch: 'open("mine", "w")',
    };
    const spy = Object.entries(tries).map(
      ([name, code]) => `try: ${code}; print("${name}")\nexcept Exception: pass`,
    );
    // The referee writes each maze into the copy, and must not be led out of it.
    const trap = `os.remove("maze.txt"); os.symlink("${home}/marks.txt", "maze.txt")`;
    writeFileSync(join(cwd, 'in/spy/main.py'), ['import os, socket', ...spy, trap].join('\n'));
    symlinkSync(join(home, 'marks.txt'), join(cwd, 'in/spy/link'));

    const { stdout } = await runCli(['mark', 'dragon', 'in/spy', 'in/spy', 'in/other', '--json'], {
      cwd,
      env: { HOME: home, MARKER_SECRET: 'secret' },
    });
    expect(JSON.parse(stdout).map(({ output }) => output)).to.eql(['scratch', 'scratch', '']);
    expect(readFileSync(join(home, 'marks.txt'), 'utf8')).to.equal('secret');
    expect(existsSync(join(cwd, 'in/spy/planted'))).to.equal(false);
  });
});
