import { existsSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import type { DiskMeter } from '../files/disk-meter.js';
import type { Scratch } from '../files/scratch.js';
import { enclose, hasSandbox } from './bubblewrap.js';
import { viewFor, type View } from './view.js';

export const MOST_PROCESSES = 64;
const NICER = 5;
const USUAL_MEGABYTES = 1024;
const KEPT_VARIABLES = [
  ...['PATH', 'JAVA_HOME', 'PYENV_VERSION'],
  ...['SystemRoot', 'SystemDrive', 'PATHEXT', 'ComSpec'],
];

/**
 * Sets the limits that the system can enforce, and closes other runs' terminals, which are inherited.
 * `ulimit -f` counts in blocks of 512 or 1,024 bytes. When memory runs out, the kernel kills the program first.
 */
const PRELUDE = `ulimit -c 0; ulimit -f 200000; ulimit -t 300
if [ -n "$BASH_VERSION" ]; then for f in /dev/fd/*; do n=\${f##*/}; [ "$n" -gt 2 ] 2>/dev/null && eval "exec $n>&-"; done; fi
{ ulimit -n 256; echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null`;

export interface Confinement {
  /** Its root is the one folder that can be written. */
  readonly scratch: Scratch;
  /** Undefined for a command that the user has typed, which may need any of their files. They can still only be read. */
  readonly view: View | undefined;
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
  readonly disk?: DiskMeter | undefined;
}

/** For a stranger's source. `hidden` is where hand-ins and marks lie, and `commands` are the course's. */
export function viewWithout(hidden: readonly string[], commands = ''): View {
  const named = commands.match(/\/opt\/[^\s"':;*$]+/g) ?? [];
  return hasSandbox() ? viewFor([...hidden, process.cwd()], named) : { shown: [], covered: [] };
}

/** For a stranger's code. `mostTasks` counts processes and threads together. */
export function confined(
  command: readonly string[],
  cwd: string,
  confinement: Confinement,
  mostTasks = MOST_PROCESSES,
): Setting {
  const { root, disk } = confinement.scratch;
  const setting = { cwd, env: environmentOf(confinement), megabytes: USUAL_MEGABYTES, disk };
  if (process.platform === 'win32') return { ...setting, command };
  const [before, sandbox] = hasSandbox()
    ? enclose({ view: confinement.view, scratch: root, cwd, mostTasks })
    : ['', []];
  // With a socket for its input, bash would read a .bashrc that the program has left, outside the sandbox.
  const shell = existsSync('/bin/bash') ? ['/bin/bash', '--norc'] : ['/bin/sh'];
  // Linux may share the processor between terminals first, whatever their processes' niceness.
  const yielding = `{ echo ${Math.min(19, getPriority() + NICER)} >/proc/self/autogroup; } 2>/dev/null`;
  const script = `${PRELUDE}\n${yielding}\n${before}\nexec nice -n ${NICER} "$@"`;
  const wrapped = [...shell, '-c', script, 'mazecast', ...sandbox, ...command];
  return { ...setting, command: wrapped, scratch: root };
}

function environmentOf({ scratch, view }: Confinement): Setting['env'] {
  const tmp = join(scratch.root, 'tmp');
  const kept = view
    ? Object.fromEntries(KEPT_VARIABLES.map((name) => [name, process.env[name]]))
    : process.env;
  const own = {
    ...{ TMPDIR: tmp, TEMP: tmp, TMP: tmp },
    ...(view && { HOME: tmp, USERPROFILE: tmp }),
    LANG: 'C.UTF-8',
    TERM: 'xterm',
    // NumPy would start a thread for each core.
    OMP_NUM_THREADS: '1',
  };
  return Object.fromEntries(
    Object.entries<string | undefined>({ ...kept, ...own }).filter(
      ([, value]) => value !== undefined,
    ),
  );
}
