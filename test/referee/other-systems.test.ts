// What Windows and macOS do otherwise, as far as Linux can show it.
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { findEntries } from '../../cli/bots/entrants.js';
import { orElse } from '../../runner/basics/system.js';
import { Scratch } from '../../runner/files/scratch.js';
import { Builder } from '../../runner/languages/builder.js';
import { crashOf } from '../../runner/running/breakdowns.js';
import { forCmd, spawnable } from '../../runner/running/commands.js';
import { Display } from '../../runner/running/display.js';
import { Pipes } from '../../runner/running/pipes.js';
import { confined, viewWithout } from '../../runner/running/sandbox.js';
import { Supervisor, TURN_LIMITS } from '../../runner/running/supervisor.js';
import { Terminal } from '../../runner/running/terminal.js';
import { quietNeeded } from '../../runner/running/waiting.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { mark, needsCompilers, PYTHON_GAME, SHORT_COURSE } from '../support/hand-ins.js';
import { runCli } from '../support/programs.js';
import { range } from '../support/server.js';

/** Only for code that does not wait, since Node itself reads `platform` too. */
function onWindows(action, env = {}) {
  const [platform, usual] = [Object.getOwnPropertyDescriptor(process, 'platform'), process.env];
  Object.defineProperty(process, 'platform', { value: 'win32' });
  process.env = { ...usual, ...env };
  try {
    return action();
  } finally {
    Object.defineProperty(process, 'platform', platform);
    process.env = usual;
  }
}

function programsIn(files) {
  const folder = folderWith(files);
  for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o755);
  return folder;
}

function scratchWith(files = {}) {
  const scratch = new Scratch();
  afterTest(scratch.remove);
  scratch.copyFrom(folderWith(files), false);
  return scratch;
}

describe('on Windows', () => {
  it('a program is started by its whole path, whether it is on PATH or in its folder', () => {
    const [PATH, cwd] = [programsIn({ 'g++': '' }), programsIn({ game: '' })];
    const fileOf = (name) => onWindows(() => spawnable([name], cwd).file, { PATH });
    expect(['g++', 'game', './game'].map(fileOf)).to.eql([
      join(PATH, 'g++'),
      join(cwd, 'game'),
      join(cwd, 'game'),
    ]);
  });

  it('make is found under the name that MinGW gives it', () => {
    const PATH = programsIn({ 'mingw32-make': '' });
    expect(onWindows(() => spawnable(['make'], '.').file, { PATH })).to.equal(
      join(PATH, 'mingw32-make'),
    );
  });

  it("a course's command is given to cmd in its own syntax", () => {
    expect(forCmd('g++ src/a.cpp -o game\n./game "maps/a b" && "./a b/c" /x')).to.equal(
      'g++ src/a.cpp -o game && .\\game "maps/a b" && ".\\a b\\c" /x',
    );
    const command = ['cmd.exe', '/d', '/s', '/c', 'java "A b"', 'my maze.txt'];
    expect(onWindows(() => spawnable(command, '.')).args).to.equal(
      '/d /s /c "java "A b" "my maze.txt""',
    );
  });

  it('a compiler has folders for temporary files and for its user', () => {
    const confinement = { scratch: scratchWith(), view: viewWithout([]) };
    const { env } = onWindows(() => confined(['g++'], '.', confinement), { SystemRoot: 'C:\\W' });
    const tmp = join(confinement.scratch.root, 'tmp');
    expect(env).to.include({ TEMP: tmp, TMP: tmp, USERPROFILE: tmp, SystemRoot: 'C:\\W' });
  });

  it("a makefile's program and a bot's source are known without run bits", () => {
    const scratch = scratchWith({ 'a.o': 'MZ\x01\0', 'game.exe': 'MZ\x01\0' });
    expect(new Builder(scratch).builtProgram()).to.equal(join(scratch.folder, 'game.exe'));
    const bot = join(programsIn({ 'bot.py': '' }), 'bot.py');
    const isSource = () => findEntries([bot], [], {})[0].isSource;
    expect([isSource(), onWindows(isSource)]).to.eql([false, true]);
  });

  it('an access violation is a crash, and a lost game is none', () => {
    const whatOf = ([status, output = '']) => crashOf(status, undefined, output)?.what;
    expect([[-1073741819], [3221225477], [3, 'terminate called'], [3], [-1]].map(whatOf)).to.eql([
      'crashed with an access violation',
      'crashed with an access violation',
      'crashed with an abort',
      undefined,
      undefined,
    ]);
  });

  it('a bot is killed with all that cmd has started, and not once it has ended', async () => {
    const bin = programsIn({ taskkill: '#!/bin/sh\necho "$1 $2 $3" >>"$0.args"; kill "$4"' });
    const PATH = [bin, process.env.PATH].join(delimiter);
    const { child, supervisor } = new Pipes('exec sleep 99');
    onWindows(supervisor.kill, { PATH });
    await once(child, 'exit');
    onWindows(new Supervisor(child, {}).kill, { PATH });
    expect(readFileSync(join(bin, 'taskkill.args'), 'utf8')).to.equal('/t /f /pid\n');
  });

  it('an exit that is reported late is not taken for a wait', async () => {
    const terminal = new Terminal({ command: ['echo', 'Bye'], cwd: '.', env: {} }, TURN_LIMITS);
    afterTest(() => terminal.stop());
    // The exit is held back until the referee has twice seen the program fall quiet after it.
    const { pty, waiting } = terminal;
    const report = pty._onExit.fire.bind(pty._onExit);
    let [exit, looks] = [undefined, 0];
    pty._onExit.fire = (given) => (exit = given);
    waiting.isOver = () => {
      if (exit && ++looks === 3) report(exit);
      return exit !== undefined;
    };
    expect(await terminal.answer('')).to.include({ text: 'Bye\r\n', status: 0 });
  });

  it('a prompt and an echo are known among the codes that the console adds', () => {
    const patience = { prompt: 'Your move: ' };
    for (const [plain, redrawn] of [
      ['d\r\n#P#\r\nYour move: ', '\x1b[?25ld\r\n#P#\x1b[K\r\nYour\x1b[Cmove:\x1b[C\x1b[?25h'],
      ['d\r\n', '\x1b[?25ld\x1b[K\r\n\x1b]0;C:\\game.exe\x07\x1b[?25h'],
    ])
      for (const each of [patience, {}])
        expect(quietNeeded(redrawn, 'd\r', each)).to.equal(quietNeeded(plain, 'd\r', each));
    expect(quietNeeded('d\r\nYour move: ', 'd\r', patience)).to.be.below(10);
  });

  it('blanks that are sent as moves of the cursor are read as blanks, and only new lines count', async () => {
    const display = new Display();
    afterTest(() => display.close());
    const filled = async (...args) =>
      (await display.linesOf(...args)).filter((line) => line.trim());
    const first = '\x1b[?25l\x1b[2J\x1b[m\x1b[H#P\x1b[2CK#\x1b[K\r\nMove:\x1b[C\x1b[?25h';
    expect(await filled(first)).to.eql(['#P  K#', 'Move:']);
    const second = '\x1b[?25ld\x1b[3;1H#\x1b[CP\x1b[CK#\x1b[4;1HMove:\x1b[4;7H\x1b[?25h';
    expect(await filled(second, 'd\r')).to.eql(['# P K#', 'Move:']);
  });

  describe('the shell leaves a wildcard as it is', () => {
    needsCompilers();

    it('and "mark" expands it @long', async () => {
      const cwd = folderWith({
        'mazecast-course.yaml': SHORT_COURSE,
        'in [1]/a (1)/game.py': PYTHON_GAME,
        'in [1]/b/game.py': PYTHON_GAME,
      });
      expect(await mark('dragon', cwd, ['in [1]/*'])).to.have.keys('in [1]/a (1)', 'in [1]/b');
    });

    it('and "check" expands it, or names it', async () => {
      const { stdout } = await runCli(['check', 'levels/cl?ss*', '--json']);
      expect(stdout).to.contain('levels/classic');
      const none = await runCli(['check', 'levels/nothing*']);
      expect(none.stdout + none.stderr).to.contain('levels/nothing*');
    });
  });
});

describe('macOS has only 511 terminals, so a run', () => {
  it('gives its terminal back', async () => {
    const held = () =>
      readdirSync('/proc/self/fd').filter((file) =>
        /pt(s|mx)/.test(orElse('', () => readlinkSync(`/proc/self/fd/${file}`))),
      );
    const before = held();
    for (const command of range(6).map((run) => (run % 2 ? ['true'] : ['cat']))) {
      const terminal = new Terminal({ command, cwd: '.', env: {} }, TURN_LIMITS);
      await terminal.answer('');
      await terminal.stop();
    }
    expect(held()).to.eql(before);
  });
});
