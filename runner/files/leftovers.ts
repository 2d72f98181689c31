// Makes the folders for copies, and sees to it that none outlives its process.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, mkdtempSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning, orElse } from '../basics/system.js';
import { listOrNothing } from './folder.js';

/** Node's own removal fails on folders that are nested deeply, or that a program has locked. */
const REMOVE = 'PATH=/usr/bin:/bin:$PATH; rm -rf "$@" || { chmod -R u+rwx "$@"; rm -rf "$@"; }';

let prefix: string | undefined;

export function newTemporaryFolder(): string {
  prefix ??= takeCharge();
  return mkdtempSync(prefix);
}

export function removeAll(folder: string): void {
  if (process.platform === 'win32')
    orElse(undefined, () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  else spawnSync('/bin/sh', ['-c', REMOVE, 'sh', folder], { stdio: 'ignore' });
}

/** A folder's name says whose it is. Gives how the names of this process begin. */
function takeCharge(): string {
  const parent = realpathSync(tmpdir());
  // Machines and containers may share the folder, and a process id means something only in its own.
  const place = hostname() + orElse('', () => readlinkSync('/proc/self/ns/pid'));
  const stem = `mazecast-referee-${createHash('sha256').update(place).digest('hex').slice(0, 6)}-`;
  for (const { name } of listOrNothing(parent).filter(({ name }) => name.startsWith(stem))) {
    const path = join(parent, name);
    const owner = lstatSync(path, { throwIfNoEntry: false })?.uid;
    const isOurs = [0, owner].includes(process.getuid?.() ?? 0);
    if (isOurs && !isRunning(parseInt(name.slice(stem.length)))) removeAll(path);
  }
  const own = join(parent, `${stem}${process.pid}-`);
  if (process.platform !== 'win32') leaveSweeper(own);
  return own;
}

/** A shell whose input ends when this process does, even by `kill -9`. */
function leaveSweeper(own: string): void {
  const script = `read -r _; set -- "$OWN"*; ${REMOVE}`;
  const sweeper = spawn('/bin/sh', ['-c', script], {
    cwd: '/',
    env: { PATH: process.env.PATH, OWN: own },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  sweeper.on('error', () => undefined).unref();
  if (sweeper.stdin instanceof Socket) sweeper.stdin.unref();
}
