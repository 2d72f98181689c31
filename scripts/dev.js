// Usage: npm run dev -- [FLAGS OF SERVE]. On each save it builds, restarts the server and reloads the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { watch } from 'chokidar';
import { buildNodeCode } from './build/node-code.js';
import { buildPage } from './build/page.js';

/** Not dist/, which must never hold a page that reloads itself, and which the tests write to. */
const OUTDIR = 'dist-dev';
/** An editor or a formatter saves several files in a row. */
const SETTLE_MS = 50;

let server;
let timer;
let work = Promise.resolve();

async function restart() {
  try {
    await buildNodeCode(OUTDIR);
    await buildPage(OUTDIR, { inject: ['scripts/build/reload-page.js'], sourcemap: true });
  } catch (error) {
    // esbuild has printed its own errors.
    if (!error.errors) console.error(error.message);
    return console.error('The build failed. Mend the error and save again.');
  }
  await stopServer();
  const child = spawn(
    process.execPath,
    [`${OUTDIR}/cli/main.js`, 'serve', ...process.argv.slice(2)],
    {
      stdio: 'inherit',
    },
  );
  server = { child, exited: once(child, 'exit') };
}

async function stopServer() {
  server?.child.kill();
  await server?.exited;
}

function requestRestart() {
  clearTimeout(timer);
  timer = setTimeout(() => (work = work.then(restart)), SETTLE_MS);
}

rmSync(OUTDIR, { recursive: true, force: true });
const watcher = watch(['shared', 'server', 'runner', 'client', 'cli'], {
  ignoreInitial: true,
  ignored: (path, stats) =>
    path.includes('node_modules') || (stats?.isFile() && !/\.(tsx?|css|html|svg|json)$/.test(path)),
});
watcher.on('ready', requestRestart).on('all', requestRestart);

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(signal, async () => {
    await watcher.close();
    clearTimeout(timer);
    await work;
    await stopServer();
  });
}
