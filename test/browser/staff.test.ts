import { expect } from 'chai';
import { button, expectAccessible, PROJECTOR, seeText, useBrowser } from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { rejection, serve } from '../support/server.js';

describe('staff in the browser', () => {
  const visit = useBrowser();

  async function create(page, url, name) {
    await page.goto(`${url}/teach`);
    await page.getByLabel('Name of the class').fill(name);
    await page.keyboard.press('Enter');
  }

  it('are asked for the staff key once, and again after they have had it forgotten', async () => {
    const { url } = await serve({ staffKey: 'open-sesame', listsGames: false });
    const page = await visit(url);
    await button(page, 'Play safe').waitFor();
    await page.getByText('Live now').waitFor({ state: 'detached' });
    await create(page, url, 'First');
    for (const typed of ['wrong', 'schlüssel']) {
      await page.getByLabel('Staff key').fill(typed);
      await page.keyboard.press('Enter');
      await seeText(page, 'That is not the staff key');
    }
    await expectAccessible(page);
    await page.getByLabel('Staff key').fill(' open-sesame ');
    await page.keyboard.press('Enter');
    await seeText(page, '0 joined');

    await create(page, url, 'Second');
    await button(page, 'Settings').click();
    await button(page, 'Forget it on this computer').click();
    await button(page, 'Forget it').click();
    await create(page, url, 'Third');
    await page.getByLabel('Staff key').waitFor();
  });

  it('hand out a link with which an assistant helps, and revoke it', async () => {
    const server = await serve();
    const { code, key, join } = await openClass(server);
    const ada = await join('Ada');
    const permissions = ['clipboard-read', 'clipboard-write'];
    const teacher = await visit(`${server.url}/teach/${code}#${key}`, {
      ...PROJECTOR,
      permissions,
    });
    await button(teacher, 'Settings').click();
    await button(teacher, 'Assistants').click();
    await teacher.getByLabel("Assistant's name").fill('Sam');
    await button(teacher, 'Make a link').dblclick();
    await button(teacher, 'Copy their link').click();
    await expectAccessible(teacher);
    const link = await teacher.evaluate(() => navigator.clipboard.readText());
    expect(await teacher.content()).not.to.contain(link.split('#')[1]);

    const sam = await visit(link);
    await seeText(sam, 'Assistant: Sam');
    await button(sam, 'Pause').click();
    await ada.waitFor('paused', ({ paused }) => paused);
    await button(sam, 'Ada').click();
    await button(sam, 'Spotlight').waitFor();
    expect(
      await sam.getByRole('button', { name: /Settings|Results|round|lesson|Remove|Merge/ }).count(),
    ).to.equal(0);

    const trying = await teacher.context().newPage();
    await trying.goto(link);
    await seeText(trying, 'Assistant: Sam');
    await trying.reload();
    await button(trying, 'Settings').waitFor();

    await button(teacher, 'Revoke Sam').click();
    await button(teacher, 'Revoke it').click();
    await seeText(sam, 'The instructor has revoked this link.');
  });

  it("keep an open dialog through an assistant's spotlight, and give no two assistants one name", async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.join('Ada');
    const page = await visit(`${server.url}/teach/${room.code}#${room.key}`, PROJECTOR);
    await button(page, 'Settings').click();
    await button(page, 'Assistants').click();
    const make = async () => {
      await page.getByLabel("Assistant's name").fill('Sam');
      await page.keyboard.press('Enter');
    };
    await make();
    await button(page, 'Revoke Sam').waitFor();
    await room.control('spotlight', { student: await room.idOf('Ada') });
    await seeText(page, 'Spotlight on Ada');
    await make();
    await seeText(page, 'An assistant has that name');
    expect(await button(page, 'Copy their link').count()).to.equal(1);
  });

  it("must type a class's name to delete it", async () => {
    const server = await serve();
    const { code, key } = await server.client.api.createClass('Übung 2 🐉');
    const page = await visit(`${server.url}/teach/${code}#${key}`);
    await button(page, 'Settings').click();
    await button(page, 'Delete the class').click();
    await page.getByLabel('type its name').fill('Übung 3');
    await page.keyboard.press('Enter');
    expect(await button(page, 'Delete for good').isDisabled()).to.equal(true);
    await page.getByLabel('type its name').fill('ubung 2');
    await page.keyboard.press('Enter');
    await button(page, 'Play safe').waitFor();
    expect(await rejection(server.client.api.classFacts(code))).to.include({ code: 'no-class' });
  });
});
