// Compilers and interpreters, wherever a user has installed them.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { holds, needsCompilers, referee, solution } from '../support/hand-ins.js';
import { findProgram } from '../support/programs.js';

/** A folder for PATH that has these programs, and what the sandbox needs. */
function pathWith(...tools) {
  const folder = join(folderWith(), 'bin');
  mkdirSync(folder);
  for (const tool of ['bwrap', 'chown', 'nice', 'prlimit', 'setpriv', 'sh', ...tools])
    symlinkSync(findProgram(tool), join(folder, tool));
  return folder;
}

function script(folder, name, text) {
  rmSync(join(folder, name), { force: true });
  writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`);
  chmodSync(join(folder, name), 0o755);
  return folder;
}

describe('the referee', () => {
  needsCompilers();

  it('uses a folder of links on PATH, whatever it is called', async () => {
    const bin = pathWith();
    symlinkSync('/usr/bin/python3', join(bin, 'python3'));
    renameSync(bin, `${bin}aries`);
    const env = { PATH: `${bin}aries` };
    const { rules, problem } = await referee('dragon', solution('python'), ['--rule', 'win'], {
      env,
    });
    expect(rules[0].verdict, problem).to.equal('pass');
  });

  it('shows a program none of the packages that npx puts on PATH', async () => {
    const project = folderWith({ 'node_modules/tool/bin/tool.js': '', 'node_modules/.bin/x': '' });
    const [tool, bin] = ['tool/bin/tool.js', '.bin'].map((each) =>
      join(project, 'node_modules', each),
    );
    symlinkSync(tool, join(bin, 'tool'));
    const cwd = folderWith({ 'spy.py': `import os; print(os.path.exists("${tool}"))` });
    const env = { PATH: bin + delimiter + process.env.PATH };
    expect((await referee('dragon', cwd, [], { env })).output).to.equal('False');
  });

  it('uses a JDK in the home folder, and shows nothing else of that folder @long', async () => {
    const home = folderWith({ 'marks.txt': '' });
    cpSync(join(realpathSync(findProgram('javac')), '../..'), join(home, 'jdk-17'), {
      recursive: true,
    });
    const env = { HOME: home, PATH: [join(home, 'jdk-17/bin'), pathWith()].join(delimiter) };
    const isSeen = `if (Files.exists(Path.of("${home}/marks.txt"))) return;`;
    const folder = solution('dragon', ['    DragonMaze game', `${isSeen} DragonMaze game`]);
    await holds('dragon', folder, 'win', [], { env });
  });

  it('uses the virtual environment that is active', async () => {
    const folder = solution('python', ['import sys', 'import sys, only_here']);
    const venv = join(folder, '.venv');
    execFileSync('python3', ['-m', 'venv', '--without-pip', venv]);
    const [version] = readdirSync(join(venv, 'lib'));
    writeFileSync(join(venv, 'lib', version, 'site-packages', 'only_here.py'), '');
    const env = { HOME: folder, PATH: [join(venv, 'bin'), process.env.PATH].join(delimiter) };
    await holds('dragon', folder, 'win', [], { env });
  });

  it('finds a Python that only "py" starts, under a folder with an accent', async () => {
    const venv = join(folderWith(), 'Zoë');
    execFileSync('python3', ['-m', 'venv', '--without-pip', venv]);
    const bin = script(
      pathWith(),
      'py',
      `PYTHONIOENCODING=cp1252 exec ${venv}/bin/python3 "$2" "$3"`,
    );
    symlinkSync(join(venv, 'bin/python3'), join(bin, 'another'));
    await holds('dragon', solution('python'), 'win', [], { env: { PATH: bin } });
  });

  it('builds modern C++ with a compiler that takes C++98 unless it is told, as on macOS @long', async () => {
    const bin = script(pathWith('as', 'ld'), 'g++', `exec ${findProgram('g++')} -std=gnu++98 "$@"`);
    const folder = solution('wombat');
    rmSync(join(folder, 'Makefile'));
    await holds('wombat', folder, 'doors', [], { env: { PATH: bin } });
  });

  const MISSING = [
    ['dragon', 'dragon', ['java'], /javac is not installed.*apt install default-jdk/],
    ['wombat', 'wombat', ['make'], /g\+\+ is not installed.*apt install g\+\+/],
    ['python', 'dragon', [], /python3 is not installed.*apt install python3/],
  ];
  for (const [name, game, tools, advice] of MISSING)
    it(`says how to install what the solution ${name} needs, and does not blame it`, async () => {
      const report = await referee(game, solution(name), [], { env: { PATH: pathWith(...tools) } });
      expect(report.problem).to.contain('through no fault of its own').and.match(advice);
      expect(report.isMachineFault).to.equal(true);
    });

  for (const [reason, cure] of [
    ['bwrap: setting up uid map: Permission denied', /AppArmor.*bwrap-userns-restrict/],
    ['bwrap: No permissions to create new namespace', /user.max_user_namespaces/],
  ])
    it(`shows the reason and the cure for "${reason}"`, async () => {
      const PATH = script(pathWith(), 'bwrap', `echo "${reason}" >&2; exit 1`);
      const { stderr } = await referee('dragon', folderWith(), [], { env: { PATH } });
      expect(stderr).to.contain('with your own rights').and.contain(reason).and.match(cure);
    });
});
