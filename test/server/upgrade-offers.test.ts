import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { readRelease } from '../../server/basics/release.js';
import { liftedQuotas, SIZES } from '../../server/basics/limits.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { findProgram, finish, launch, needs } from '../support/programs.js';
import { metric, serve } from '../support/server.js';

const H2C = ['Connection: Upgrade, HTTP2-Settings', 'Upgrade: h2c', 'HTTP2-Settings: AAMAAABk'];
const BODY = '{"name":"Lab"}';
const LENGTH = `Content-Length: ${BODY.length}`;
const CHUNKED = 'Transfer-Encoding: chunked';
const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
const IN_CHUNKS = [BODY.slice(0, 5), BODY.slice(5), ''].map(chunk).join('');

const head = (line, ...headers) => [`${line} HTTP/1.1`, 'Host: x', ...headers, '\r\n'].join('\r\n');
const post = (...headers) => head('POST /api/classes', ...H2C, ...headers);

/** A bare connection, on which `next` reads one answer. */
async function open({ url }) {
  const socket = connect(new URL(url).port, '127.0.0.1').setEncoding('latin1');
  afterTest(() => socket.destroy());
  const closed = new Promise((resolve) => socket.once('close', resolve));
  let text = '';
  socket.on('error', () => undefined).on('data', (more) => (text += more));
  await once(socket, 'connect');

  const take = () => {
    const start = text.indexOf('\r\n\r\n') + 4;
    const length = /^content-length: (\d+)/im.exec(text.slice(0, start))?.[1] ?? 0;
    const end = start + Number(length);
    if (start < 4 || text.length < end) return undefined;
    const answer = { status: Number(text.split(' ')[1]), body: text.slice(start, end) };
    text = text.slice(end);
    return answer;
  };
  const next = async () => {
    for (;;) {
      const answer = take();
      if (answer) return answer;
      if (socket.closed) throw new Error(`Closed without an answer, after "${text}".`);
      await Promise.race([new Promise((resolve) => socket.once('data', resolve)), closed]);
    }
  };
  const ask = (request) => {
    socket.write(request);
    return next();
  };
  return { socket, closed, next, ask };
}

function expectClass({ status, body }) {
  expect(status, body).to.equal(201);
  expect(JSON.parse(body).name).to.equal('Lab');
}

describe('an offer to upgrade to something other than a WebSocket', () => {
  it('is ignored, whatever it offers, on each request of a connection', async () => {
    const line = await open(await serve());
    for (const offer of ['h2c', 'TLS/1.3', 'h2c, foo/2', 'websockets', '']) {
      const request = head('GET /healthz', 'Connection: Upgrade', `Upgrade: ${offer}`);
      expect(await line.ask(request), offer).to.eql({
        status: 200,
        body: `{"status":"ok","release":"${readRelease()}"}`,
      });
    }
    expect((await line.ask(head('GET /ws', ...H2C))).status).to.equal(404);
    expect((await line.ask(head('GET /api/games'))).body).to.equal('{"games":[]}');
  });

  for (const [kind, header, body] of [
    ['a length', LENGTH, BODY],
    ['chunks', CHUNKED, IN_CHUNKS],
  ]) {
    it(`loses nothing of a body with ${kind}, whenever it arrives`, async () => {
      const server = await serve();
      const [line, other] = [await open(server), await open(server)];
      for (const early of [body.length, 0, 7]) {
        line.socket.write(post(header) + body.slice(0, early));
        // By the time of this answer, the server has read what was sent before.
        await other.ask(head('GET /healthz'));
        expectClass(await line.ask(body.slice(early)));
      }
      expect((await line.ask(post(header, 'Expect: 100-continue'))).status).to.equal(100);
      expectClass(await line.ask(body));
    });
  }

  it('leaves the connection able to become a WebSocket, which alone is counted', async () => {
    const server = await serve();
    const line = await open(server);
    expectClass(await line.ask(post(LENGTH) + BODY));
    expect(await metric(server, 'mazecast_connections')).to.equal(0);
    const handshake = [
      'Connection: keep-alive, Upgrade',
      'Upgrade: WebSocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${Buffer.alloc(16).toString('base64')}`,
    ];
    expect((await line.ask(head('GET /ws', ...handshake))).status).to.equal(101);
    expect(await metric(server, 'mazecast_connections')).to.equal(1);
  });

  it('is held to the limits on size, origin and rate', async () => {
    const once = { burst: 1, perSecond: 0.0001 };
    const quotas = { ...liftedQuotas(), classesPerConnection: once, classesPerAddress: once };
    const server = await serve({ quotas });
    const codeOf = async (request) =>
      JSON.parse((await (await open(server)).ask(request)).body).code;
    const large = ' '.repeat(SIZES.bodyBytes + 1);
    expect(await codeOf(post(`Content-Length: ${large.length}`))).to.equal('too-large');
    expect(await codeOf(post(CHUNKED) + chunk(large))).to.equal('too-large');
    expect(await codeOf(post(LENGTH, 'Origin: http://y') + BODY)).to.equal('bad-origin');
    expectClass(await (await open(server)).ask(post(LENGTH) + BODY));
    expect(await codeOf(post(LENGTH) + BODY)).to.equal('too-fast');
  });

  it('does not save a body of countless tiny chunks from being cut off', async () => {
    const line = await open(await serve());
    const request = post(CHUNKED) + chunk(' ').repeat(5000) + IN_CHUNKS;
    const failure = await line.ask(request).catch((error) => error);
    expect(failure).to.have.property('message').that.contains('Closed without an answer');
  });

  it('does not keep an idle connection, or one with half a request, from timing out @long', async () => {
    const server = await serve();
    const [idle, slow] = [await open(server), await open(server)];
    for (const line of [idle, slow]) expectClass(await line.ask(post(LENGTH) + BODY));
    slow.socket.write('GET /healthz HTTP/1.1\r\n');
    const drip = setInterval(() => slow.socket.write('X'), 500);
    afterTest(() => clearInterval(drip));
    await Promise.all([idle.closed, slow.closed]);
    expect([idle.socket.readableEnded, slow.socket.destroyed]).to.eql([true, true]);
  });

  it('does not hold up a shutdown, in the middle of a body or between requests', async () => {
    const server = await serve();
    const [idle, busy] = [await open(server), await open(server)];
    expectClass(await idle.ask(post(LENGTH) + BODY));
    expect((await busy.ask(post(LENGTH, 'Expect: 100-continue'))).status).to.equal(100);
    await Promise.all([server.close(), idle.closed, busy.closed]);
  });

  it('still does not make the server a tunnel', async () => {
    const line = await open(await serve());
    const failure = await line.ask(head('CONNECT x:80')).catch((error) => error);
    expect(failure).to.have.property('message').that.contains('Closed without an answer');
  });
});

describe('curl --http2', () => {
  needs(findProgram('curl'), 'Install curl.');

  it('gets and posts over one connection', async () => {
    const { url } = await serve();
    const each = ['--http2', '--noproxy', '*', '-sv', '-w', ' %{http_code} %{num_connects}\n'];
    const requests = [
      [`${url}/healthz`],
      ['-d', BODY, `${url}/api/classes`],
      ['-d', BODY, '-H', CHUNKED, '-H', 'Expect: 100-continue', `${url}/api/classes`],
    ];
    const args = requests.flatMap((request) => ['--next', ...each, ...request]).slice(1);
    const { stdout, stderr } = await finish(launch('curl', args));
    expect(stderr).to.contain('> Upgrade: h2c');
    expect(stdout).to.match(/^{"status":"ok",.*} 200 1\n(.*"name":"Lab".* 201 0\n){2}$/);
  });
});

describe("Java's default HttpClient", () => {
  needs(findProgram('javac'), 'Install default-jdk-headless.');

  const SOURCE = `
    import java.io.ByteArrayInputStream;
    import java.net.URI;
    import java.net.http.*;
    import java.net.http.HttpRequest.BodyPublishers;

    public class Calls {
      public static void main(String[] args) throws Exception {
        var client = HttpClient.newHttpClient();
        var classes = HttpRequest.newBuilder(URI.create(args[0] + "/api/classes"));
        var stream = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(args[1].getBytes()));
        for (var request : new HttpRequest.Builder[] {
          HttpRequest.newBuilder(URI.create(args[0] + "/healthz")),
          classes.copy().POST(BodyPublishers.ofString(args[1])),
          classes.copy().POST(stream),
          classes.copy().expectContinue(true).POST(BodyPublishers.ofString(args[1])),
        }) {
          var answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
          System.out.println(answer.body() + " " + answer.statusCode());
        }
      }
    }`;

  it('gets and posts', async () => {
    const { url } = await serve();
    const file = join(folderWith({ 'Calls.java': SOURCE }), 'Calls.java');
    const args = ['-Djdk.httpclient.HttpClient.log=headers', file, url, BODY];
    const { stdout, stderr } = await finish(launch('java', args));
    expect(stderr).to.contain('Upgrade: h2c');
    expect(stdout).to.match(/^{"status":"ok",.*} 200\n(.*"name":"Lab".* 201\n){3}$/);
  });
});
