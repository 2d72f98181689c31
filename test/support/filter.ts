import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterTest } from './cleanup.js';

/**
 * A school's filter, which takes `targets` in turns. It lets no upgrade through, and holds each answer until it is whole.
 * `upgrades` is 'refused' or 'unanswered'. A test may set `meddle`, which gets each path and gives 'repeat' or 'lose'.
 */
export async function startFilter(targets, { upgrades = 'refused' } = {}) {
  const urls = [targets].flat();
  const filter = { paths: [], meddle: () => undefined };
  const pass = async ({ url, method, headers }, body, signal) => {
    const target = urls[filter.paths.push(url) % urls.length];
    const [answer] = await once(
      request(target + url, { method, headers, signal }).end(body),
      'response',
    );
    return { answer, bytes: await buffer(answer) };
  };
  const proxy = createServer(async (incoming, outgoing) => {
    const leaving = new AbortController();
    outgoing.on('close', () => outgoing.writableEnded || leaving.abort());
    try {
      const [body, meddling] = [await buffer(incoming), filter.meddle(incoming.url)];
      if (meddling === 'repeat') await pass(incoming, body, leaving.signal);
      const { answer, bytes } = await pass(incoming, body, leaving.signal);
      if (meddling === 'lose') outgoing.destroy();
      else outgoing.writeHead(answer.statusCode, answer.headers).end(bytes);
    } catch {
      outgoing.destroy();
    }
  }).on('upgrade', (_, socket) => {
    socket.on('error', () => undefined);
    afterTest(() => socket.destroy());
    if (upgrades === 'refused') socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => proxy.close().closeAllConnections());
  return Object.assign(filter, { url: `http://127.0.0.1:${proxy.address().port}` });
}
