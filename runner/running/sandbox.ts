import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, sep } from 'node:path';
import { isWithin } from '../basics/paths.js';

export const NO_SANDBOX =
  'bubblewrap (bwrap) is not installed, or does not work here, so programs are built and run with your own rights: they can read and change your files, and use the network.';

const USUAL_MEGABYTES = 1024;
const ISOLATION = ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'];
const DEVICES = ['--dev', '/dev', '--proc', '/proc'];
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/opt', '/nix/store'];
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so.*|java.*|python.*|passwd|group|localtime|terminfo|crypto-policies)$/;
/** Folders that hold compilers and nothing private. */
const TOOL_FOLDERS = /^\.?(pyenv|nvm|sdkman|asdf|jdks|rustup|(mini|ana)(conda|forge)\d?)$/;
const KEPT_VARIABLES = ['PATH', 'JAVA_HOME', 'PYENV_VERSION', 'SystemRoot', 'PATHEXT', 'ComSpec'];

/**
 * Sets the limits that the system can enforce, and closes other runs' terminals, which are inherited.
 * `ulimit -f` counts in blocks of 512 or 1,024 bytes.
 */
const PRELUDE = `ulimit -c 0; ulimit -f 200000; ulimit -t 300
if [ -n "$BASH_VERSION" ]; then for f in /dev/fd/*; do n=\${f##*/}; [ "$n" -gt 2 ] 2>/dev/null && eval "exec $n>&-"; done; fi
exec nice -n 5 "$@"`;

let works: boolean | undefined;

export function hasSandbox(): boolean {
  return (works ??=
    spawnSync('bwrap', [...ISOLATION, '--ro-bind', '/', '/', ...DEVICES, 'true']).status === 0);
}

/** For a child process, whose own try could fail by chance, and leave a program unconfined with no warning. */
export function assumeSandbox(asFound: boolean): void {
  works = asFound;
}

export interface Confinement {
  /** The one folder that can be written. */
  readonly scratch: string;
  /** For a command that the user has typed, which may need any of their files. They can still only be read. */
  readonly seesAll: boolean;
  /** Where hand-ins lie. They are covered even inside a system folder. */
  readonly hidden: readonly string[];
}

/** How a program is started. */
export interface Setting {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: Record<string, string | undefined>;
  /** Without this cap, the program is the user's own, and is neither measured nor given overtime. */
  readonly megabytes?: number | undefined;
  /** The folder by which processes that have left their family are found. */
  readonly scratch?: string;
}

/** For a stranger's code. */
export function confined(
  command: readonly string[],
  cwd: string,
  confinement: Confinement,
): Setting {
  const shell = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  const inSandbox = hasSandbox()
    ? ['bwrap', ...ISOLATION, ...viewOf(confinement), '--chdir', cwd, '--']
    : [];
  const wrapper =
    process.platform === 'win32' ? [] : [shell, '-c', PRELUDE, 'mazecast', ...inSandbox];
  const [env, { scratch }] = [environmentOf(confinement), confinement];
  return { command: [...wrapper, ...command], cwd, env, megabytes: USUAL_MEGABYTES, scratch };
}

function environmentOf({ scratch, seesAll }: Confinement): Setting['env'] {
  const kept = seesAll
    ? process.env
    : Object.fromEntries(KEPT_VARIABLES.map((name) => [name, process.env[name]]));
  const own: Record<string, string | undefined> = {
    TMPDIR: join(scratch, 'tmp'),
    ...(!seesAll && { HOME: join(scratch, 'tmp') }),
    LANG: 'C.UTF-8',
    TERM: 'xterm',
  };
  return Object.fromEntries(
    Object.entries({ ...kept, ...own }).filter(([, value]) => value !== undefined),
  );
}

/** For a line from a course file. */
export function throughShell(line: string): string[] {
  return process.platform === 'win32'
    ? ['cmd.exe', '/c', line]
    : ['sh', '-c', `${line.trim()} "$@"`, 'sh'];
}

function viewOf({ scratch, seesAll, hidden }: Confinement): string[] {
  const shown = seesAll ? ['/'] : (sharedFolders ??= findSharedFolders());
  const isShown = (folder: string): boolean =>
    shown.some((each) => each !== folder && isWithin(each, folder));
  const covered = seesAll ? [] : hidden.filter(isShown);
  return [
    ...shown.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...covered.flatMap((folder) => ['--tmpfs', folder]),
    ...DEVICES,
    ...['--bind', scratch, scratch],
    ...[...covered, '/dev', '/'].flatMap((folder) => ['--remount-ro', folder]),
  ];
}

let sharedFolders: string[] | undefined;

function findSharedFolders(): string[] {
  const home = homedir();
  const onPath = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath)].filter(
    (folder) => folder.startsWith('/') && existsSync(folder),
  );
  const tools = onPath
    .map((folder) => realpathSync(folder))
    .flatMap((folder) => {
      if (SYSTEM.some((system) => isWithin(system, folder))) return [];
      const parts = folder.split(sep);
      const top = parts.findIndex((name) => TOOL_FOLDERS.test(name));
      if (top >= 0) return [parts.slice(0, top + 1).join(sep)];
      return isWithin(home, folder) || basename(folder) !== 'bin'
        ? []
        : [folder, join(folder, '..', 'lib')];
    });
  const settings = readdirSync('/etc')
    .filter((name) => SYSTEM_SETTINGS.test(name))
    .map((name) => join('/etc', name));
  return [...new Set([...SYSTEM, ...settings, ...tools])];
}
