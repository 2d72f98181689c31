// How bubblewrap is called, and whether it works on this computer.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, openSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { release, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import which from 'which';
import { codeOf } from '@mazecast/shared/basics/errors';
import { isWithin } from '../basics/paths.js';
import { orElse } from '../basics/system.js';
import { seccompFilter } from './seccomp.js';
import type { View } from './view.js';

/** What trying it has shown. */
export interface Sandbox {
  /** Why there is none, and what to do about it. */
  readonly obstacle?: string;
  /** Whether root can run programs as the user nobody. */
  readonly canLeaveRoot?: boolean;
}

export interface Cell {
  /** Without one, all files can be read. */
  readonly view: View | undefined;
  /** The one folder that can be written. */
  readonly scratch: string;
  readonly cwd: string;
  /** Processes and threads together. */
  readonly mostTasks: number;
}

const ISOLATION = ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'];
const DEVICES = ['--dev', '/dev', '--proc', '/proc'];
const NOBODY = 65534;
const AS_NOBODY = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
const TRY = ['bwrap', ...ISOLATION, '--ro-bind', '/', '/', ...DEVICES, '/bin/sh', '-c', ':'];

const CURES: readonly (readonly [RegExp, string])[] = [
  [
    /uid map: Permission denied|RTM_NEWADDR/,
    'That is what AppArmor does on Ubuntu 24.04 and later. To allow it, run "sudo apt install apparmor-profiles", "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/" and "sudo systemctl reload apparmor".',
  ],
  [
    /^/,
    'It needs user namespaces. Check that "sysctl user.max_user_namespaces" is above 0, and that "sysctl kernel.unprivileged_userns_clone" is not 0. A container must be allowed to make them, and WSL must be version 2.',
  ],
];

let found: Sandbox | undefined;

export function findSandbox(): Sandbox {
  return (found ??= trySandbox());
}

export function hasSandbox(): boolean {
  return findSandbox().obstacle === undefined;
}

/** For a child process, whose own try could fail by chance, and leave a program unconfined with no warning. */
export function assumeSandbox(asFound: Sandbox): void {
  found = asFound;
}

/** Undefined where there is a sandbox. */
export function sandboxWarning(): string | undefined {
  const { obstacle } = findSandbox();
  return (
    obstacle &&
    `Programs are built and run with your own rights: they can read and change your files, and use the network. ${obstacle}`
  );
}

function trySandbox(): Sandbox {
  if (process.platform !== 'linux') return { obstacle: 'The sandbox needs Linux.' };
  const run = ([file = '', ...args]: readonly string[]) =>
    spawnSync(file, args, { cwd: '/', encoding: 'utf8' });
  const { status, stderr, error } = run(TRY);
  if (codeOf(error) === 'ENOENT')
    return {
      obstacle:
        'The sandbox needs bubblewrap (bwrap), which is not installed. On Debian and Ubuntu, run "sudo apt install bubblewrap".',
    };
  if (status === 0) {
    const leaving = [...asRoot(['--ro-bind', '/', '/']), ...TRY];
    return { canLeaveRoot: process.getuid?.() === 0 && run(leaving).status === 0 };
  }
  const reason = error?.message ?? stderr.trim();
  const cure = CURES.find(([pattern]) => pattern.test(reason))?.[1] ?? '';
  return {
    obstacle: `The sandbox, bubblewrap, is installed but was refused: "${reason}". ${cure}`,
  };
}

/** Gives lines for the shell to run first, and what goes before the program's command. */
export function enclose({ view, scratch, cwd, mostTasks }: Cell): [string, string[]] {
  const { shown, covered } = view ?? { shown: ['/'], covered: [] };
  // Left to itself, bubblewrap makes the folders above a mount so that only their owner can enter.
  const bind = (how: string, path: string): string[] => ['--dir', dirname(path), how, path, path];
  // Where /lib is a link into /usr, a second mount would show what is covered in the first.
  const show = (path: string): string[] => {
    const target = dirname(path) === '/' ? orElse(path, () => realpathSync(path)) : path;
    return target !== path && isWithin('/usr', target)
      ? ['--symlink', target, path]
      : bind('--ro-bind-try', path);
  };
  const mountsOf = (paths: readonly string[]): string[] =>
    [
      ...paths.map((path) => ({ path, flags: show(path) })),
      ...covered.map((path) => ({ path, flags: ['--tmpfs', path] })),
    ]
      .sort((a, b) => a.path.length - b.path.length)
      .flatMap(({ flags }) => flags);
  // Each mount slows the start, and only the inner sandbox decides what is seen.
  const staged = ['/etc', ...shown.filter((path) => dirname(path) !== '/etc')];
  const own = bind('--bind', scratch);
  // The kernel does not hold root to a number of processes.
  const isLeavingRoot = view !== undefined && findSandbox().canLeaveRoot === true;
  const filter = (filterFile ??= keepFilter());
  canCountTasks ??= countsTasks();
  const before = [
    // With "." on PATH, the hand-in's own "bwrap" would be run.
    'cd /',
    ...(isLeavingRoot
      ? [`chown -hR ${NOBODY}:${NOBODY} '${scratch.replaceAll("'", "'\\''")}'`]
      : []),
    ...(filter ? [`exec 3<${filter}`] : []),
  ];
  const command = [
    ...(isLeavingRoot ? asRoot(['--dir', '/tmp', ...mountsOf(staged), ...own]) : []),
    ...[
      'bwrap',
      ...ISOLATION,
      ...(filter ? ['--seccomp', '3'] : []),
      ...mountsOf(shown),
      ...DEVICES,
      ...own,
    ],
    // Through /proc, a program could write into the memory of bubblewrap's own process.
    ...[...covered, '/dev', '/proc', '/'].flatMap((folder) => ['--remount-ro', folder]),
    ...['--chdir', cwd, '--'],
    ...(canCountTasks ? ['prlimit', `--nproc=${mostTasks}`] : []),
  ];
  return [before.join('\n'), command];
}

/** Root's folders are closed to others, so root first puts what will be needed where nobody can reach it. */
function asRoot(mounts: readonly string[]): string[] {
  const devices = ['--dev-bind', '/dev', '/dev', '--bind', '/proc', '/proc'];
  return ['bwrap', '--die-with-parent', ...mounts, ...devices, '--chdir', '/', ...AS_NOBODY];
}

let canCountTasks: boolean | undefined;

/** Before Linux 5.14, the limit would count all of the user's processes, and not only the sandbox's. */
function countsTasks(): boolean {
  const isNewEnough = release().localeCompare('5.14', 'en', { numeric: true }) > 0;
  return isNewEnough && which.sync('prlimit', { nothrow: true }) !== null;
}

let filterFile: string | undefined;

/** In a file that only this process holds, so that no program can change it and nothing is left behind. Empty without a filter. */
function keepFilter(): string {
  const filter = seccompFilter();
  if (!filter) return '';
  const folder = mkdtempSync(join(tmpdir(), 'mazecast-filter-'));
  try {
    writeFileSync(join(folder, 'filter'), filter);
    return `/proc/${process.pid}/fd/${openSync(join(folder, 'filter'), 'r')}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
