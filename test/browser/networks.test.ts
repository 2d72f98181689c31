import { expect } from 'chai';
import {
  button,
  joinFromLobby,
  PHONE,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { startFilter } from '../support/filter.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { serveProcess } from '../support/programs.js';
import { burst, range, serve, startRaw } from '../support/server.js';

describe('the page on an odd network', () => {
  const visit = useBrowser();

  it('plays, watches and votes where WebSockets are blocked, with eight tabs open', async () => {
    const server = await serve();
    const filter = await startFilter(server.url);
    const player = await visit(filter.url);
    const id = await playFromLobby(player, 'safe');
    const tabs = [];
    for (const count of range(7, 1)) {
      tabs.push(await player.context().newPage());
      await tabs.at(-1).goto(`${filter.url}/watch/${id}`);
      await seeText(player, `${count} watching`);
    }
    await pressAll(tabs[6], 'd');
    await player.getByRole('button', { name: /1 vote/ }).waitFor();
    await pressAll(player, SAFE_ROUTE);
    for (const page of [player, ...tabs]) await seeTurn(page, 4);
    // With six requests held, every key would wait for one of them to end.
    const fetching = await tabs[0].waitForRequest(/fetch$/);
    expect(fetching.postDataJSON().waitMs).to.be.below(500);
    expect(filter.paths.filter((path) => path.includes('connection?'))).to.have.length(8);
    for (const tab of tabs) await tab.goto('about:blank');
    await seeText(player, '0 watching');
    await player.getByRole('link', { name: 'Replay' }).click();
    await seeText(player, 'won at turn 4');
  });

  it('joins a class and fills the wall where an upgrade is never answered', async () => {
    const server = await serve();
    const { url } = await startFilter(server.url, { upgrades: 'unanswered' });
    const { code, key } = await openClass(server);
    const [teacher, student] = [
      await visit(`${url}/teach/${code}#${key}`),
      await visit(url, PHONE),
    ];
    await joinFromLobby(student, code, 'Ada');
    await seeTurn(student, 0);
    await seeText(teacher, '1 joined');
    await button(teacher, 'Pause').click();
    await seeText(student, /paused/i);
  });

  it('skips to the newest board on a poor link, and says when it is behind, on the wall too', async () => {
    const server = await serve();
    const [line, { code, key }] = [await server.line(), await openClass(server)];
    const player = await startRaw(server, 'pen', { class: code, name: 'Ada' });
    const pages = [
      await visit(`${line.url}/watch/${player.game}`, PHONE),
      await visit(`${line.url}/teach/${code}#${key}`),
    ];
    const showBadge = (text) =>
      Promise.all(pages.map((page) => page.locator('.badge', { hasText: text }).waitFor()));
    await showBadge('Live');
    line.throttle(6000);
    // In whole boards, this would take minutes.
    await burst(player, 5000);
    await seeTurn(pages[0], 5000);
    line.throttle(1, 'to-client');
    await showBadge('Behind');
    await seeText(pages[0], 'this board is not live');
    line.throttle(Infinity);
    await showBadge('Live');
  });

  it('says that it is loading until its code has come', async () => {
    const page = await visit('about:blank');
    const held = new Promise((resolve) => void page.route(/\.js$/, resolve, { times: 1 }));
    await page.goto((await serve()).url, { waitUntil: 'commit' });
    await seeText(page, 'Loading Mazecast');
    await (await held).continue();
    await page.getByText('Loading Mazecast').waitFor({ state: 'detached' });
  });

  it('tries again when the code of a view could not be loaded', async () => {
    const line = await (await serve()).line();
    const page = await visit(line.url);
    await button(page, 'Play safe').waitFor();
    line.cut({ stayDown: true });
    await page.getByRole('link', { name: 'Write or upload a level' }).click();
    await seeText(page, 'could not be loaded');
    line.restore();
    await button(page, 'Your levels').waitFor();
  });

  for (const [event, target] of [
    ['online', 'window'],
    ['visibilitychange', 'document'],
  ])
    it(`gives up a dead socket on "${event}", before its usual time-out`, async () => {
      const line = await (await serve()).line();
      const page = await visit('about:blank');
      await page.clock.install();
      await page.goto(line.url);
      await playFromLobby(page, 'safe');
      await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
      line.stall();
      await page.evaluate(`${target}.dispatchEvent(new Event('${event}'))`);
      await page.clock.runFor(2000);
      await seeText(page, 'Reconnecting');
    });

  it('takes "Cannot reach" away when the server is back', async () => {
    const server = await serveProcess();
    const { code, key } = await openClass(server);
    const teacher = await visit(`${server.url}/teach/${code}#${key}`);
    await seeText(teacher, '0 joined');
    await server.stop();
    await button(teacher, 'Pause').click();
    await seeText(teacher, 'Cannot reach');
    await server.restart();
    await teacher.getByText('Cannot reach').waitFor({ state: 'detached' });
  });

  it('lets the instructor show another of the addresses, and keeps the choice', async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const teacher = await visit('about:blank');
    const other = `http://192.0.2.7:3000/join/${code}`;
    // A test cannot give the machine a second network, so the address is added on the way.
    await teacher.routeWebSocket(/\/ws\b/, (socket) =>
      socket
        .connectToServer()
        .onMessage((text) =>
          socket.send(text.replace('"otherLinks":[]', `"otherLinks":["${other}"]`)),
        ),
    );
    await teacher.goto(`${server.url}/teach/${code}#${key}`);
    await teacher.getByLabel('try another address').selectOption('192.0.2.7:3000');
    await teacher.reload();
    await teacher.getByRole('link', { name: other }).waitFor();
  });
});

describe('the page, translated by its browser', () => {
  const visit = useBrowser();

  /** Does as Chrome does: each text node that may be translated is swapped for a `font` element. */
  const TRANSLATE = `{
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      if (!node.data.trim() || !node.parentElement.translate || node.parentElement.closest('font')) continue;
      const font = document.createElement('font');
      font.textContent = node.data.toUpperCase();
      node.replaceWith(font);
    }
  }`;

  it('keeps boards, codes and names as they are, and the rest live', async () => {
    const server = await serve();
    const game = await server.client.start({ level: 'classic', name: 'Ada' });
    const page = await visit(`${server.url}/watch/${game.id}`);
    await seeTurn(page, 0);
    for (const turn of [1, 2]) {
      await page.evaluate(TRANSLATE);
      await seeText(page, new RegExp(`^TURN: ${turn - 1}$`));
      await game.play('d');
      await seeTurn(page, turn);
      expect(await rowsOn(page)).to.eql(game.board.rows);
    }
    expect(await page.locator('h1').textContent()).to.equal('WATCHING Ada ON classic');
    expect(await page.locator('.info').first().textContent()).not.to.match(/TURN/);
    expect(await page.locator('.share .code font, .share .link font').count()).to.equal(0);
    await pressAll(page, 'd');
    await page.getByRole('button', { name: /1 vote/ }).waitFor();
  });
});
