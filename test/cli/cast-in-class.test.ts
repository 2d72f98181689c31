import { expect } from 'chai';
import { handIn, PYTHON, WALKS_UP } from '../support/cast-programs.js';
import { IN_THE_WALL, LEVELS, castRows, checklistWith } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers } from '../support/hand-ins.js';
import { launchCli, runCli } from '../support/programs.js';
import { serve } from '../support/server.js';

describe('mazecast cast, in a class', () => {
  needsCompilers();

  it('keeps a name from run to run, and takes it to another computer by its personal link', async () => {
    const server = await serve();
    const { code, wall } = await openClass(server);
    const [cwd, env] = [handIn(WALKS_UP), { XDG_STATE_HOME: folderWith() }];
    const asAda = ['--server', server.url, '--class', code, '--name', 'Ada'];
    const first = await runCli(['cast', 'dragon', ...asAda, ...PYTHON], {
      cwd,
      env,
      input: 'd\n',
    });
    await runCli(['referee', 'dragon', '--rule', 'dragon-walls', ...asAda], { cwd, env });
    await wall.waitFor('checklists');
    expect(wall.checklists[0]).to.deep.include({
      name: 'Ada',
      verdicts: { 'dragon-walls': 'fail' },
    });

    expect((await runCli(['cast', 'dragon', ...asAda, ...PYTHON], { cwd })).stderr).to.contain(
      'personal link',
    );
    const [link] = /http\S+#\w+/.exec(first.stderr);
    await runCli(['cast', 'dragon', '--class', link, ...PYTHON], { cwd });
    await wall.untilStudent(({ attempts }) => attempts === 2);
    expect(wall.students).to.have.length(1);
  });

  it('puts a program that does not build on the wall, and prints the personal link', async () => {
    const server = await serve();
    const { code, key, wall } = await openClass(server);
    const env = { XDG_STATE_HOME: folderWith() };
    const args = ['cast', 'dragon', '--class', `${server.url}/join/${code}`, '--name', 'Ada'];
    const cwd = folderWith({ 'main.cpp': 'int main() { return x; }' });
    const { status, stderr } = await runCli(args, { cwd, env });
    expect(status).to.equal(1);
    expect(stderr).to.match(/main\.cpp:1[^]*personal link.*#\w+/);
    const { rows } = await wall.waitFor('checklists');
    expect(rows[0]).to.include({ name: 'Ada', hasProblem: true, castSince: false });
    const sent = await server.client.api.checklist(code, key, rows[0].student);
    expect(JSON.stringify(sent)).not.to.contain('return x');
    await runCli([...args, ...PYTHON], { cwd: handIn(), env });
    await wall.waitFor('checklists', (news) => news.rows[0].castSince);
  });

  it('says when a personal link overrules --name, and asks for --name once it is released', async () => {
    const server = await serve();
    const { code, control } = await openClass(server);
    const { link } = await server.client.api.enrol(code, { name: 'Ada' });
    const options = { cwd: handIn(), env: { XDG_STATE_HOME: folderWith() } };
    const cast = async (...flags) =>
      (await runCli(['cast', 'dragon', ...flags, ...PYTHON], options)).stderr;
    expect(await cast('--class', link, '--name', 'Bob')).to.contain(
      "is Ada's, so --name is ignored",
    );
    expect(await cast('--class', link.split('#')[0], '--name', 'Bob')).to.contain('To be Bob in a');
    await control('release', { student: null });
    expect(await cast('--class', link)).to.contain('Add --name');
  });

  it("names Python's syntax errors as the cause", async () => {
    const { url } = await serve();
    for (const [source, cause] of [
      ['def show()\n  pass\n', 'SyntaxError'],
      ['if True:\nprint(input())\n', 'IndentationError'],
    ]) {
      const cwd = folderWith({ 'game.py': source });
      const { stderr } = await runCli(['cast', 'dragon', '--server', url], { cwd });
      expect(stderr).to.contain(`crashed with ${cause} before it drew one`);
    }
  });

  it('goes by the name that was last used, when none is given', async () => {
    const server = await serve();
    const { code, wall } = await openClass(server);
    const options = { cwd: handIn(), env: { XDG_STATE_HOME: folderWith() } };
    const args = ['cast', 'dragon', '--class', `${server.url}/join/${code}`];
    await runCli([...args, '--name', 'Ada', ...PYTHON], options);
    await runCli([...args, '--name', 'Bob', ...PYTHON], options);
    expect((await runCli([...args, ...PYTHON], options)).stderr).to.contain('You are Bob');
    await wall.untilStudent(({ name, attempts }) => name === 'Bob' && attempts === 2);
  });

  it('prints links to watch only while watching is on', async () => {
    const server = await serve();
    const { code, control } = await openClass(server);
    const castAs = async (name) => {
      const args = ['--class', `${server.url}/join/${code}`, '--name', name, ...PYTHON];
      return (await runCli(['cast', 'dragon', ...args], { cwd: handIn() })).stderr;
    };
    expect(await castAs('Ada'))
      .to.contain('/watch/')
      .and.contain('/replay/');
    await control('set', { watching: false });
    expect(await castAs('Bob'))
      .to.contain('Watching is off')
      .and.not.match(/\/(watch|replay)\//);
  });

  it('says how to be refereed while the server is down', async () => {
    const server = await serve();
    await server.close();
    const args = ['--class', `${server.url}/join/XXXXXXX`, '--name', 'Ada'];
    const { stderr } = await runCli(['referee', 'dragon', ...args], { cwd: handIn() });
    expect(stderr).to.match(/^Cannot reach .*\n.*leave out --class/);
  });

  it("follows the class's course file, but runs none of its commands unasked", async () => {
    const server = await serve();
    const { code, control } = await openClass(server);
    await control('course', {
      ruleset: 'dragon',
      text: 'skip: [dragon-walls]\nrun: echo From the class',
    });
    const args = ['--server', server.url, '--class', code, '--name', 'Ada'];
    const cast = await runCli(['cast', 'dragon', ...args], {
      cwd: handIn(WALKS_UP),
      input: 'd\n',
    });
    expect(cast.stderr)
      .to.contain('These commands are left out')
      .and.contain('broke no rule in 1 turn');
    const refereed = await runCli(
      ['referee', 'dragon', '--rule', 'dragon-walls', ...args.with(-1, 'Bob')],
      { cwd: handIn() },
    );
    expect(refereed.stderr).to.contain('The course file skips rule "dragon-walls"');
  });

  it('is listed by "watch", for the holder of the secret link', async () => {
    const server = await serve({ levels: LEVELS });
    const { code, key, join: play } = await openClass(server);
    const link = `${server.url}/teach/${code}`;
    expect((await runCli(['watch', link])).stderr).to.contain('lacks its secret');
    await play('Bob');
    const watcher = launchCli(['watch', `${link}#${key}`]);
    await watcher.says(/Bob: safe, playing at turn 0\n/);
    const ada = await server.client.cast({ level: 'corridor', class: code, name: 'Ada' });
    await castRows(ada, []);
    await ada.send({ key: 'd', rows: IN_THE_WALL });
    await server.client.api.sendChecklist(
      code,
      ada.student,
      checklistWith({ win: 'fail', rescue: 'pass' }),
    );
    await watcher.says(
      /Ada: cast, playing at turn 1, broke dragon-walls; checklist: 1 of 2 hold, fails win\n/,
    );
    await server.client.api.deleteClass(code, key);
    expect(await watcher.exited).to.equal(1);
  });
});
