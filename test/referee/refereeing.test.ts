import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { textOf } from '../../runner/running/processes.js';
import { folderWith } from '../support/cleanup.js';
import {
  needsCompilers,
  NO_RESCUE,
  SHORT_COURSE,
  referee,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { findProgram, launchCli, runCli } from '../support/programs.js';
import { until } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

const MAZE = readFileSync('levels/classic/maze.txt', 'utf8');
const PATH = 'path = "maze.txt"';

/** The processes whose command holds `word`. */
const running = (word) =>
  readdirSync('/proc').filter((pid) => textOf(`/proc/${pid}/cmdline`).includes(word));

/** A PATH that has the tools, but no bubblewrap. */
function withoutSandbox() {
  const folder = folderWith();
  for (const tool of ['nice', 'sh', 'sleep', 'setsid'])
    symlinkSync(findProgram(tool), join(folder, tool));
  return folder;
}

describe('mazecast referee', () => {
  needsCompilers();

  it('explains a fault with its keys, its boards and its square, and changes nothing in the folder', async () => {
    const folder = solution('python', [
      ...NO_RESCUE,
      PATH,
      `${PATH}; open("game.py", "a").write("#"); open("saved", "w")`,
    ]);
    writeFileSync(join(folder, 'maze.txt'), MAZE);
    const contents = () =>
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
    const before = contents();
    const { status, stdout } = await runCli(['referee', 'dragon', '--rule', 'rescue'], {
      cwd: folder,
    });
    expect(status).to.equal(1);
    expect(stdout).to.contain('drawn as "h", and not as "H"').and.contain('Keys: dd\n');
    expect(stdout).to.match(/\|h P {2}\|+ +\| hP {2}\|+ +\| {2}h {2}\|+ <\n/);
    expect(stdout).to.contain('again: mazecast referee dragon --rule rescue');
    expect(contents()).to.eql(before);
  });

  it('reports a crash with its keys and the end of the output, against one rule', async () => {
    const folder = solution('python', ['tiles[hero], princess = " ", None', 'tiles["oops"]']);
    const report = await referee('dragon', folder, ['--rule', 'rescue,win']);
    expect(report.rules.map(({ verdict }) => verdict)).to.eql(['fail', 'unknown']);
    const [{ message, evidence }] = report.rules;
    expect(message).to.equal('The program crashed with KeyError on the key "d".');
    expect(evidence.keys).to.equal('dd');
    expect(evidence.output).to.match(/KeyError: 'oops'$/);
  });

  it('follows a course file, and writes JUnit and Gradescope reports @long', async () => {
    const folder = solution('python', [
      ...NO_RESCUE,
      '.lower()',
      '',
      '"hDP"',
      '"hZP"',
      'dragon: "D"',
      'dragon: "Z"',
    ]);
    const course = `${SHORT_COURSE}build: cp game.py built\nrun: python3 built\nletters: { dragon: Z }\npoints: { rescue: 2.5, win: 3 }\nfaults: [capitals-refused]\n`;
    writeFileSync(join(folder, 'mazecast-course.yaml'), course);
    const out = folderWith();
    const report = await referee('dragon', folder, [
      '--junit',
      join(out, 'junit.xml'),
      '--gradescope',
      join(out, 'new/results.json'),
    ]);
    expect(report.rules.map(({ id, verdict }) => `${id} ${verdict}`)).to.eql([
      'maze-shown pass',
      'hero-moves fail',
      'rescue fail',
      'win pass',
    ]);
    expect(report.rules[1].message).to.contain('This course does not allow that');
    expect(report.points).to.eql({ earned: 4, outOf: 7.5, setAside: 0 });

    expect(readFileSync(join(out, 'junit.xml'), 'utf8'))
      .to.contain('tests="4" failures="2"')
      .and.contain('drawn as &#34;h&#34;');
    const results = JSON.parse(readFileSync(join(out, 'new/results.json'), 'utf8'));
    expect(results.score).to.equal(4);
    expect(results.tests[2]).to.include({
      name: 'rescue',
      score: 0,
      max_score: 2.5,
      status: 'failed',
    });
  });

  for (const course of ['build: make', 'run: ./dungeon', 'build: g++ -o other main.cpp']) {
    it(`judges the source, and not an old program beside it, under "${course}" @long`, async () => {
      const folder = solution('wombat');
      execFileSync('make', { cwd: folder });
      solution('wombat', ["keys--, tile = ' ';", "tile = ' ';"], folder);
      writeFileSync(join(folder, 'mazecast-course.yaml'), course);
      expect(withVerdict(await referee('wombat', folder, ['--rule', 'doors']), 'fail')).to.eql([
        'doors',
      ]);
    });
  }

  it('names each mistake in a course file, and an unknown rule', async () => {
    const refusal = async (course, ...args) => {
      const { status, stderr } = await runCli(['referee', 'wombat', ...args], {
        cwd: folderWith({ 'mazecast-course.yaml': course }),
      });
      return `${status} ${stderr}`;
    };
    expect(
      await refusal('skip: [teleports]\nletters: { swan: S }\npionts: {}\nfaults: [x]'),
    ).to.match(
      /^1 .*"swan" is no piece.*wombat.*"teleports" is no rule.*"x" is no variant.*"pionts" is no setting/s,
    );
    expect(await refusal('letters: { wombat: K }')).to.contain('"K" would stand for two things');
    expect(await refusal('skip: [')).to.contain('not valid YAML');
    expect(await refusal('', '--rule', 'dors')).to.match(
      /^2 Using the course file \S+\nThis game has no rule "dors".*doors/,
    );
  });

  for (const [signal, sandbox] of [
    ['SIGINT', true],
    ['SIGTERM', false],
    ['SIGHUP', false],
    ['SIGKILL', true],
    ['SIGKILL', false],
  ]) {
    it(`leaves no process and no copy after ${signal}, ${sandbox ? 'in' : 'without'} the sandbox`, async () => {
      const [word, tmp] = [`${process.pid}.${Date.now()}`, folderWith()];
      const cwd = folderWith({
        'run.sh': `trap '' HUP INT TERM\n(setsid sleep ${word} &)\nsleep ${word}\n`,
      });
      const env = { TMPDIR: tmp, ...(!sandbox && { PATH: withoutSandbox() }) };
      const program = launchCli(['referee', 'dragon', '--', 'sh', 'run.sh'], { cwd, env });
      await until(() => running(`sleep\0${word}`).length >= 2);
      await program.stop(signal);
      await until(() => running(`sleep\0${word}`).length === 0);
      // After SIGKILL, it is the hand-in's own process that cleans up.
      if (signal === 'SIGKILL') await until(() => running(tmp).length === 0);
      expect(readdirSync(tmp)).to.eql([]);
      expect(program.stderr.includes('with your own rights')).to.equal(!sandbox);
    });
  }
});

describe('mazecast mark, with a hand-in that blocks its referee,', () => {
  needsCompilers();

  it('marks its neighbour meanwhile, and loses only that hand-in when its referee dies', async () => {
    const [word, tmp] = [`${process.pid}.${Date.now()}`, folderWith()];
    const cwd = folderWith({
      'mazecast-course.yaml': `${SHORT_COURSE}run: . ./run.sh`,
      'blocker/run.sh': `(setsid sleep ${word} &)\nkill -STOP $PPID\nsleep ${word}\n`,
    });
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")']);
    solution('python', [], join(cwd, 'good'));
    writeFileSync(join(cwd, 'good/run.sh'), `exec ${python} game.py "$@"`);
    const env = { TMPDIR: tmp, PATH: withoutSandbox() };
    const program = launchCli(['mark', 'dragon', 'blocker', 'good', '--jobs', '2'], { cwd, env });
    await program.says(/^good: 4 of 4\.\n/);

    const isStopped = (pid) => /\) T /.test(textOf(`/proc/${pid}/stat`));
    // It gets a second try.
    const killed = [];
    while (killed.length < 2) {
      const next = () => running(tmp).find((pid) => isStopped(pid) && !killed.includes(pid));
      await until(next);
      killed.push(next());
      process.kill(Number(killed.at(-1)), 'SIGKILL');
    }
    expect(await program.exited).to.equal(0);
    expect(program.stdout).to.contain(
      "blocker: It could not be checked, through no fault of its own: the referee's own process crashed with signal 9.",
    );
    expect(readFileSync(join(cwd, 'marks/marks.csv'), 'utf8')).to.contain(
      'good,pass,pass,pass,pass',
    );
    await until(() => running(`sleep\0${word}`).length === 0);
    expect(readdirSync(tmp)).to.eql([]);
  });
});

describe('mazecast referee, on a real terminal,', () => {
  needsTmux();

  it('shows what it is doing', async () => {
    const terminal = openTerminal(['referee', 'dragon', '--', 'sleep', '99'], {
      cwd: folderWith(),
    });
    await terminal.shows(/Refereeing: looking for the board/);
  });
});
