import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect } from 'chai';
import {
  button,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { serveProcess } from '../support/programs.js';
import { serve } from '../support/server.js';

describe('the page on an odd network', () => {
  const visit = useBrowser();

  async function proxyWithoutSockets(url) {
    const proxy = createServer((incoming, outgoing) =>
      incoming.pipe(
        request(
          url + incoming.url,
          { method: incoming.method, headers: incoming.headers },
          (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
        ).on('error', () => outgoing.destroy()),
      ),
    ).on('upgrade', (_, socket) =>
      socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'),
    );
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    afterTest(() => proxy.close().closeAllConnections());
    return `http://127.0.0.1:${proxy.address().port}`;
  }

  it('says that WebSockets are blocked, and what to ask for, to a player and a spectator', async () => {
    const server = await serve();
    const url = await proxyWithoutSockets(server.url);
    const { id } = await server.client.start({ level: 'safe' });
    const [player, spectator] = [await visit(url), await visit(`${url}/watch/${id}`)];
    await button(player, 'Play safe').click();
    for (const page of [player, spectator])
      await seeText(page, /This network blocks WebSockets.* allow WebSocket connections/);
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
    await teacher.routeWebSocket(/ws$/, (socket) =>
      socket
        .connectToServer()
        .onMessage((text) =>
          socket.send(JSON.stringify({ ...JSON.parse(text), otherLinks: [other] })),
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
