import { once } from 'node:events';
import { expect } from 'chai';
import { RawSocket } from '../../cli/testing/index.js';
import { playFromLobby, pressAll, seeTurn, useBrowser } from '../support/browser.js';
import { afterTest } from '../support/cleanup.js';
import { needsNginx, selfSigned, startNginx } from '../support/nginx.js';
import { freePort, serveProcess } from '../support/programs.js';

describe('behind nginx, with TLS, a path prefix and a short idle time-out', () => {
  const visit = useBrowser();
  needsNginx();

  it('serves the page, the socket, share links and replays, and keeps quiet sockets open', async () => {
    const port = await freePort();
    const url = `https://127.0.0.1:${port}/cs/maze`;
    const server = await serveProcess([
      '--public-url',
      url,
      '--trust-proxy',
      'loopback',
      '--heartbeat',
      '0.5',
    ]);
    await startNginx({
      port,
      upstreams: [server.url],
      prefix: '/cs/maze',
      tls: selfSigned(),
      idleSeconds: 2,
    });

    const player = await visit(url, { ignoreHTTPSErrors: true });
    let sockets = 0;
    player.on('websocket', () => sockets++);
    const id = await playFromLobby(player, 'classic');
    const link = await player.locator('.share .link').textContent();
    expect(link).to.equal(`${url}/watch/${id}`);
    const spectator = await visit(link, { ignoreHTTPSErrors: true });
    await seeTurn(spectator, 0);

    // Ten pings span more than twice the proxy's patience.
    const quiet = await RawSocket.open(url, { rejectUnauthorized: false });
    afterTest(() => quiet.close());
    for (let ping = 0; ping < 10; ping++) await once(quiet.socket, 'ping');
    await pressAll(player, 'ddqq');
    await player.getByRole('dialog').getByRole('button', { name: 'Quit' }).click();
    await seeTurn(spectator, 3);
    expect(sockets).to.equal(1);
    await spectator.reload();
    await spectator.getByRole('link', { name: 'Replay' }).click();
    await spectator.getByRole('slider').waitFor();
    expect(spectator.url()).to.equal(`${url}/replay/${id}`);
  });
});
