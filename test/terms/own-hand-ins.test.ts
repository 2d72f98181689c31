import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { button, seeText, useBrowser } from '../support/browser.js';
import { needsCompilers, solution } from '../support/hand-ins.js';
import { CAVE, caveWith, INTO_BATS, SHORT } from '../support/own-games.js';
import { launchCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { filesIn, openLab, printed, STAFF_KEY } from '../support/runners.js';
import { until } from '../support/server.js';
import { paperOf } from '../support/downloads.js';

describe("a hand-in of a course's own game", () => {
  needsCompilers();
  needsRedis();
  const visit = useBrowser();
  const FLAGS = ['--hand-ins', '--staff-key', STAFF_KEY, '--game', CAVE];

  it('takes one in the page, shows its evidence, and plays it', async () => {
    const server = await serveProcess(FLAGS);
    const lab = await openLab(server);
    await lab.control('course', {
      ruleset: 'cave',
      text: 'skip: [chances, unknown-key, locked, bitten, died, escaped]',
    });
    const page = await visit(`${server.url}/join/${lab.code}`);
    await page.getByLabel('Your name', { exact: true }).fill('Ada');
    await button(page, 'Hand in my program').click();
    await page
      .getByLabel('Choose a zip or files')
      .setInputFiles(join(solution('cave', INTO_BATS), 'cave.py'));
    await seeText(page, 'Nearest allowed');
    await button(page, 'Play it').click();
    await page.locator('.xterm-rows').getByText('Gems left: 3').waitFor();
  });

  it('is marked at the desk', async () => {
    const server = await serveProcess(FLAGS);
    const { code, key, control } = await openLab(server);
    const { api } = server.client;
    expect((await api.handIns(code, key)).games[0].ruleset).to.equal('cave');
    await control('course', { ruleset: 'cave', text: SHORT });
    await api.addPaper(code, key, {
      ...paperOf('ann', 1, filesIn(solution('cave'))),
      ruleset: 'cave',
    });
    await until(async () => !(await api.papers(code, key, 'cave')).papers[0].isWaiting);
    const { zip } = await api.exportMarks(code, key, { ruleset: 'cave' });
    const files = unzipSync(Buffer.from(zip, 'base64'));
    expect(Buffer.from(files['feedback/ann_1.html']).toString()).to.contain('Mark: 4 of 4.');
  });

  it('waits for a runner that has the same rules', async () => {
    const { url } = await startRedis({ args: ['--appendfsync', 'no'] });
    const server = await serveProcess([...FLAGS, '--redis', url]);
    const runnerWith = async (game) => {
      const program = launchCli(['runner', '--redis', url, '--game', game]);
      await program.says(/^The runner is ready/);
      return program;
    };
    const lab = await openLab(server);
    await lab.control('course', { ruleset: 'cave', text: SHORT });
    const other = await runnerWith(caveWith(['usual: 2', 'usual: 3']));
    const ada = await lab.enrol('Ada');
    const id = await ada.handIn(filesIn(solution('cave')), 'cave');
    await other.says(/has other rules of "cave" than the server/, 'stderr');
    await other.stop('SIGTERM');

    await runnerWith(CAVE);
    expect((await lab.untilState(id, 'done')).report).to.include({ ok: true, ruleset: 'cave' });
    await printed(await ada.run(id), 'Gems left: 3');
  });
});
