import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { RawSocket } from '../../cli/testing/index.js';
import { connect } from '../../client/sdk/index.js';
import { PACKAGE_ROOT } from '../../server/basics/paths.js';
import { afterTest, folderWith } from './cleanup.js';
import { PATIENCE } from './patience.js';

/** Made by build.js. */
export const BIN = join(PACKAGE_ROOT, 'dist', 'bundled', 'main.js');

export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => [name, ...folders.map((folder) => join(folder, name))])
    .find((path) => path.includes('/') && existsSync(path));
}

/** Skips the suite, saying how to get what it lacks. Under CI that is a failure. */
export function needs(found, advice) {
  before(function () {
    if (found) return;
    if (process.env.CI === 'true') throw new Error(advice);
    console.log(`      Skipped. ${advice}`);
    this.skip();
  });
}

/** A process that is killed after the test at the latest. */
export function launch(command, args, options = {}) {
  // Each process is a new user, unless the test gives two of them one folder to remember in.
  const env = { ...process.env, XDG_STATE_HOME: folderWith(), ...options.env };
  const child = spawn(command, args, { ...options, env });
  const program = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([status, signal]) => status ?? signal),
    /** Settles with the match, once the stream holds one. */
    says: (pattern, stream = 'stdout') =>
      new Promise((resolve, reject) => {
        const fail = (how) =>
          reject(new Error(`${how} without ${pattern}:\n${program.stdout}${program.stderr}`));
        const timer = setTimeout(fail, PATIENCE.timeoutMs, 'Ran out of time').unref();
        const look = () => {
          const match = pattern.exec(stripVTControlCharacters(program[stream]));
          if (!match) return;
          child[stream].off('data', look);
          clearTimeout(timer);
          resolve(match);
        };
        child[stream].on('data', look);
        program.exited.then(() => fail('Exited'));
        look();
      }),
    stop: (signal = 'SIGKILL') => {
      child.kill(signal);
      return program.exited;
    },
  };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (program[stream] += text));
  child.stdin.on('error', () => undefined);
  afterTest(() => program.stop(options.stopWith));
  return program;
}

export const launchCli = (args, options) => launch(process.execPath, [BIN, ...args], options);

export async function finish(program, input = '') {
  program.child.stdin.end(input);
  const status = await program.exited;
  return { status, stdout: program.stdout, stderr: program.stderr };
}

export const runCli = (args, { input, ...options } = {}) => finish(launchCli(args, options), input);

/** `mazecast serve` in a process of its own. `restart` keeps its port and its data. */
export async function serveProcess(args = [], { data = folderWith(), port = 0, ...options } = {}) {
  const program = launchCli(['serve', '--port', String(port), '--data', data, ...args], options);
  return asServer(program, {
    data,
    restart: (url) => serveProcess(args, { data, port: new URL(url).port, ...options }),
  });
}

export async function asServer(program, { data, restart } = {}) {
  const [url] = await program.says(/http:\/\/127\.0\.0\.1:\d+(?=\n)/);
  return Object.assign(program, reach(url), { data, restart: () => restart(url) });
}

/** What tests need of any server, by its address. */
export function reach(url) {
  const client = connect(url, PATIENCE);
  afterTest(() => client.close());
  const socket = async (options) => {
    const raw = await RawSocket.open(url, options, PATIENCE);
    afterTest(() => raw.close());
    return raw;
  };
  return { url, client, socket };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
