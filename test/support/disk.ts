import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './cleanup.js';
import { BIN, launch, needs } from './programs.js';

const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

export const bytesIn = (folder) =>
  pathsIn(folder).reduce((sum, path) => sum + statSync(path).size, 0);

/** Only for the folder of another process: closing a file drops this process's own locks on it. */
export const textIn = (folder) =>
  pathsIn(folder)
    .map((path) => readFileSync(path, 'latin1'))
    .join();

export function needsSmallDisk() {
  needs(
    spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0,
    'These tests mount a small disk, which needs Linux, "unshare" and user namespaces.',
  );
}

/** A real file system that a test can fill. Only programs started by its `serve` see it at `data`. */
export async function smallDisk(megabytes) {
  const data = folderWith();
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && cat`;
  const holder = launch('unshare', ['-rm', 'sh', '-c', script, data]);
  await holder.says(/mounted/);
  const { pid } = holder.child;
  const seenFromHere = `/proc/${pid}/root${data}`;
  const filler = join(seenFromHere, 'filler');
  const log = join(seenFromHere, 'log');
  const enter = (...command) =>
    launch('nsenter', ['-t', `${pid}`, '-U', '-m', '--preserve-credentials', ...command]);
  const serve = [process.execPath, BIN, 'serve', '--port', '0', '--data', data];
  return {
    seenFromHere,
    serve: (...args) => enter(...serve, ...args),
    /** With its standard error in a file on this disk. */
    serveWithLog: (...args) => enter('sh', '-c', 'exec "$@" 2>>"$0/log"', data, ...serve, ...args),
    log: () => readFileSync(log, 'utf8'),
    /** Uses up the log's last block, so that its next line needs room. */
    fillLog: () => writeFileSync(log, '\n'.repeat(65_536 - statSync(log).size), { flag: 'a' }),
    fill() {
      try {
        writeFileSync(filler, Buffer.alloc(megabytes * 1024 * 1024, 1), { flag: 'a' });
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    makeRoom: (bytes) =>
      bytes ? truncateSync(filler, statSync(filler).size - bytes) : rmSync(filler),
  };
}
