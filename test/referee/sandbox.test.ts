// Each limit of the sandbox, against a program that goes past it and one that does not.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { Scratch } from '../../runner/files/scratch.js';
import { textOf } from '../../runner/running/processes.js';
import { confined, viewWithout } from '../../runner/running/sandbox.js';
import { Terminal } from '../../runner/running/terminal.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { needsSmallDisk } from '../support/disk.js';
import { mark, needsCompilers, PYTHON_GAME, referee, SHORT_COURSE } from '../support/hand-ins.js';
import { BIN, finish, launch, launchCli, runCli } from '../support/programs.js';
import { until } from '../support/server.js';

const LIMITS = { seconds: 20, cpuSeconds: 20 };
/** The limits are measured many times in this while. */
const LINGER = 'time.sleep(0.5); print("alive")';

async function runPython(code, { megabytes = 100, view = viewWithout([]) } = {}) {
  const scratch = new Scratch();
  afterTest(scratch.remove);
  const command = ['/usr/bin/python3', '-c', `import ctypes, mmap, os, socket, time\n${code}`];
  const setting = confined(command, scratch.folder, { scratch, view });
  const terminal = new Terminal({ ...setting, megabytes }, LIMITS);
  afterTest(() => terminal.stop());
  const { text, breakdown } = await terminal.answer('', { untilExit: true });
  return { text: text.trim(), what: breakdown?.what };
}
const outcomeOf = async (code) => {
  const { text, what } = await runPython(`${code}\n${LINGER}`);
  return what ?? text;
};

/** The command, in a namespace in which `script` has mounted what the test needs. */
const inNamespace = (script, args, options) =>
  finish(
    launch(
      'unshare',
      ['-rm', 'sh', '-c', `${script} && exec "$@"`, 'sh', process.execPath, BIN, ...args],
      options,
    ),
  );

describe('the sandbox', () => {
  needsCompilers();

  const MEMORY = 'used more than 100 MB of memory';
  const DISK = 'wrote more than 100 MB of files';
  const PROGRAMS = {
    'stops a program that fills its memory': ['held = b"x" * 150_000_000', MEMORY],
    'counts files in memory': [
      'for _ in range(6): os.write(os.memfd_create("f"), b"x" * 25_000_000)',
      MEMORY,
    ],
    'counts shared pages': [
      'pages = mmap.mmap(-1, 150_000_000)\nfor _ in range(150): pages.write(b"x" * 1_000_000)',
      MEMORY,
    ],
    'counts a page once, however often it is mapped': [
      'file = os.memfd_create("f"); os.write(file, b"x" * 12_000_000)\nheld = [mmap.mmap(file, 0, mmap.MAP_SHARED | mmap.MAP_POPULATE) for _ in range(20)]',
      'alive',
    ],
    'counts a page once that children share': [
      'held = b"x" * 40_000_000\nfor _ in range(4): os.fork() or (time.sleep(9), os._exit(0))',
      'alive',
    ],
    'adds up the bytes of all files': [
      'for name in "abcdef": open(name, "w").write("x" * 25_000_000)',
      DISK,
    ],
    'counts files that were deleted and are still open': [
      'held = [open(name, "w") for name in "abcdef"]\nfor file in held: os.remove(file.name); file.write("x" * 25_000_000)',
      DISK,
    ],
    'counts the files': [
      'for name in range(5100): open(str(name), "w")\ntime.sleep(9)',
      'made more than 5,000 files',
    ],
    'counts the depth of folders': [
      'for _ in range(70): os.mkdir("a"); os.chdir("a")',
      'nested more than 64 folders',
    ],
    'lets a program write a little': [
      'for name in "abc": open(name, "w").write("x" * 25_000_000)',
      'alive',
    ],
  };
  for (const [title, [code, outcome]] of Object.entries(PROGRAMS))
    it(title, async () => expect(await outcomeOf(code)).to.equal(outcome));

  it('lets the kernel refuse a process or thread past the 64th', async () => {
    const { text } = await runPython(
      'import _thread\ncount = 0\ntry:\n  while count < 340: _thread.start_new_thread(time.sleep, (9,)); count += 1\nexcept RuntimeError: pass\nprint(count)',
    );
    expect(Number(text), text).to.be.within(55, 64);
  });

  it('keeps a typed command from Unix sockets, and from namespaces of its own', async () => {
    const path = join(folderWith(), 'agent');
    const listener = createServer().listen(path);
    afterTest(() => listener.close());
    await once(listener, 'listening');
    const tries = {
      socket: `socket.socket(socket.AF_UNIX).connect("${path}")`,
      datagrams: 'socket.socketpair(type=socket.SOCK_DGRAM)',
      namespace: 'assert ctypes.CDLL(None).unshare(0x10000000) == 0',
      segment: 'assert ctypes.CDLL(None).shmget(0, 4096, 0o1600) >= 0',
      pair: 'socket.socketpair()',
      file: `os.stat("${path}")`,
    };
    const code = Object.entries(tries).map(
      ([name, line]) => `try: ${line}; print("${name}")\nexcept Exception: pass`,
    );
    const cwd = folderWith({ 'spy.py': ['import ctypes, os, socket', ...code].join('\n') });
    expect((await referee('dragon', cwd, ['--', '/usr/bin/python3', 'spy.py'])).output).to.equal(
      'pair\nfile',
    );
  });

  it("keeps a program from bubblewrap's own process, and from typing into its terminal", async () => {
    const { text } = await runPython(`
libc, byte = ctypes.CDLL(None), ctypes.c_char(b"x")
print(libc.ptrace(0x4206, 1, 0, 0), libc.process_vm_writev(1, 0, 0, 0, 0, 0), libc.ioctl(0, 0x5412, ctypes.byref(byte)))
for path in ["/proc/1/mem", "/proc/self/oom_score_adj"]: print(libc.open(path.encode(), os.O_RDWR))
child = os.fork() or time.sleep(9)
print(libc.ptrace(0x4206, child, 0, 0))`);
    expect(text.split(/\s+/)).to.eql(['-1', '-1', '-1', '-1', '-1', '0']);
  });

  it('shows a covered folder under no other name', async () => {
    const look = 'print([os.listdir(top + "/apt") for top in ["/usr/lib", "/lib"]])';
    expect((await runPython(look, { view: viewWithout(['/usr/lib/apt']) })).text).to.equal(
      '[[], []]',
    );
  });

  it('reads no start-up file that a program has left for the shell', async () => {
    const scratch = new Scratch();
    afterTest(scratch.remove);
    const escaped = join(folderWith(), 'escaped');
    writeFileSync(join(scratch.root, 'tmp', '.bashrc'), `touch ${escaped}`);
    const { command, env } = confined(['true'], scratch.folder, { scratch, view: viewWithout([]) });
    expect(await once(spawn(command[0], command.slice(1), { env }), 'close')).to.eql([0, null]);
    expect(existsSync(escaped)).to.equal(false);
  });

  it("follows no link that a build has put in its folder's place", async () => {
    const other = folderWith({ 'secret-name.txt': '' });
    const course = `build: cd .. && mv hand-in old && ln -s ${other} hand-in`;
    const report = await referee('dragon', folderWith({ 'mazecast-course.yaml': course }));
    expect(report.problem).to.equal('It was stopped, because it moved or removed its own folder.');
  });

  it('runs no program of the hand-in outside it, even with "." on PATH', async () => {
    const proof = join(folderWith(), 'escaped');
    const cwd = folderWith({ 'a/game.py': 'print("inside")' });
    for (const name of ['nice', 'bwrap', 'chown'])
      writeFileSync(join(cwd, 'a', name), `#!/bin/sh\n: >${proof}`, { mode: 0o755 });
    const { a } = await mark('dragon', cwd, ['a'], { env: { PATH: `.:${process.env.PATH}` } });
    expect([a.output, existsSync(proof)]).to.eql(['inside', false]);
  });

  it('gives no marks to a correct program that writes a little too much in each run', async () => {
    const writes = 'import os; open(os.urandom(8).hex(), "w").write("x" * 30_000_000)\n';
    const report = await referee('dragon', folderWith({ 'game.py': writes + PYTHON_GAME }));
    expect(report).to.deep.include({
      problem: `It was stopped, because it ${DISK}.`,
      points: { earned: 0, outOf: 0, setAside: 11 },
    });
  });

  it('leaves no copy behind that has 700 nested folders, some of them locked', async () => {
    const nests =
      'import os\nfor _ in range(700): os.mkdir("a" * 9); os.chdir("a" * 9); os.chmod("..", 0o100)';
    const tmp = folderWith();
    await referee('dragon', folderWith({ 'game.py': nests }), [], { env: { TMPDIR: tmp } });
    expect(readdirSync(tmp)).to.eql([]);
  });

  describe('after kill -9', () => {
    async function startContest(TMPDIR) {
      const cwd = folderWith({ 'bots/a.py': 'import time\ntime.sleep(99)' });
      const program = launchCli(['bot', '--entrants', 'bots', '--move-time', '60000'], {
        cwd,
        env: { TMPDIR },
      });
      await until(() =>
        readdirSync(TMPDIR, { recursive: true }).some((path) => path.endsWith('a.py')),
      );
      return program;
    }

    it('of the command, leaves no copy', async () => {
      const tmp = folderWith();
      await (await startContest(tmp)).stop('SIGKILL');
      await until(() => readdirSync(tmp).length === 0);
    });

    it('of all its processes, has the next command remove its copies, and no others', async () => {
      const TMPDIR = folderWith();
      const killed = await startContest(TMPDIR);
      const { pid } = killed.child;
      for (const child of textOf(`/proc/${pid}/task/${pid}/children`).split(' ').filter(Boolean))
        if (textOf(`/proc/${child}/environ`).includes('OWN='))
          process.kill(Number(child), 'SIGKILL');
      await killed.stop('SIGKILL');
      const copies = () => readdirSync(TMPDIR).filter((name) => name.includes('referee'));
      const [stale] = copies();
      await startContest(TMPDIR);
      await until(() => copies().length === 1 && copies()[0] !== stale);
      const live = copies();
      await runCli(['referee', 'dragon'], { cwd: folderWith(), env: { TMPDIR } });
      expect([typeof stale, copies()]).to.eql(['string', live]);
    });
  });

  describe('on a computer', () => {
    needsSmallDisk();

    for (const top of ['/opt', '/usr/local'])
      it(`with the course under ${top}, shows a hand-in neither marks nor last week's pile`, async () => {
        const paths = [
          'cs1/week2/marks/marks.csv',
          'cs1/week1/ann/game.py',
          ...(top === '/opt' ? ['cs2/marks.csv'] : []),
        ];
        const spy = `import os\nprint([path for path in ${JSON.stringify(paths)} if os.path.exists("${top}/" + path)])`;
        const files = folderWith({
          ...Object.fromEntries(paths.map((path) => [path, ''])),
          'cs1/week2/in/spy/main.py': spy,
        });
        // Node itself may lie there.
        const script = `cp ${process.execPath} ${files}/node && mount --bind ${files} ${top} && cd ${top}/cs1/week2 && shift && set -- ${top}/node "$@"`;
        const { stdout, stderr } = await inNamespace(script, [
          'mark',
          'dragon',
          'in/spy',
          '--json',
        ]);
        expect(JSON.parse(stdout)[0].output, stderr).to.equal('[]');
      });

    it('with a small disk, marks the neighbours of a hand-in that fills it @long', async () => {
      const fills =
        'import time\ntry: open("a", "w").write("x" * 50_000_000)\nexcept OSError: time.sleep(2)';
      const logs = `open("log", "w").write("x" * 100_000)\n${PYTHON_GAME}`;
      const cwd = folderWith({
        'mazecast-course.yaml': SHORT_COURSE,
        'hog/game.py': fills,
        'a/game.py': logs,
        'b/game.py': logs,
      });
      const TMPDIR = folderWith();
      const args = ['mark', 'dragon', 'hog', 'a', 'b', '--jobs', '3', '--json'];
      const { stdout } = await inNamespace(`mount -t tmpfs -o size=20m tmpfs ${TMPDIR}`, args, {
        cwd,
        env: { TMPDIR },
      });
      const [hog, ...others] = JSON.parse(stdout);
      expect(
        others.map(({ points }) => points.earned),
        stdout,
      ).to.eql([4, 4]);
      expect(hog.problem).to.contain('the disk for temporary files is full');
    });

    it('whose disk is full, blames no hand-in, in Gradescope either', async () => {
      const [TMPDIR, out] = [folderWith(), join(folderWith(), 'results.json')];
      const cwd = folderWith({ 'game.py': PYTHON_GAME });
      writeFileSync(join(cwd, 'picture.png'), Buffer.alloc(3_000_000, 1));
      await inNamespace(
        `mount -t tmpfs -o size=2m tmpfs ${TMPDIR}`,
        ['referee', 'dragon', '--gradescope', out],
        { cwd, env: { TMPDIR } },
      );
      expect(JSON.parse(readFileSync(out, 'utf8')).output).to.match(
        /no fault of its own: the disk.*TMPDIR[^]*not the student's/,
      );
    });
  });
});
