// Each hand-in gets a process of its own, so that it can hold up no other.
import { fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { orElse } from '../basics/system.js';
import { MachineFault } from '../basics/unusable.js';
import { Scratch } from '../files/scratch.js';
import { endingOf } from './breakdowns.js';
import { assumeSandbox, findSandbox, type Sandbox } from './bubblewrap.js';
import { HAS_PROC } from './processes.js';
import { Supervisor } from './supervisor.js';

const KEPT_ERRORS = 4000;
const NICER = 10;
/**
 * It lives for seconds. V8's helper threads would cost it a fifth more processor time, and so would
 * Node 20's early optimising. Later versions lack that flag, and refuse to start with it.
 */
const SHORT_LIFE = [
  '--single-threaded',
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1000000'] : []),
];

/** Such a process, as its parent sees it. It may be started before its job is known. */
export class Apart<News> {
  onNews: ((news: News) => void) | undefined;
  /** Settles once it and its folder are gone, with the fault to report if it has not done its job. */
  readonly ended: Promise<MachineFault>;
  private readonly child;

  constructor(entry: URL) {
    const scratch = new Scratch();
    // In a group of its own, so that it outlives a signal to ours, and can clean up.
    const child = (this.child = fork(entry, [scratch.root], {
      detached: process.platform !== 'win32',
      execArgv: SHORT_LIFE,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    // Without /proc its programs cannot be found from here, so it is left to stop them itself.
    const supervisor = HAS_PROC ? new Supervisor(child, { scratch: scratch.root }) : undefined;
    let errors = '';
    child.on('message', (news: News) => this.onNews?.(news));
    child.on('exit', () => supervisor?.noteExit());
    child.stderr?.on('data', (text) => (errors = (errors + String(text)).slice(-KEPT_ERRORS)));
    this.ended = once(child, 'close')
      .then(() => {
        const how = endingOf(child, errors) ?? 'ended early';
        return new MachineFault(`the referee's own process ${how}. Try it again.`);
      })
      .finally(() => {
        supervisor?.kill();
        scratch.remove();
      });
    this.send(findSandbox());
  }

  /** From now on, it and its programs give way to other work. */
  lowerPriority(): void {
    const [{ pid }, niceness] = [this.child, Math.min(19, getPriority() + NICER)];
    if (!pid) return;
    orElse(undefined, () => setPriority(pid, niceness));
    // Linux may share the processor between sessions first, and it leads its own.
    orElse(undefined, () => writeFileSync(`/proc/${pid}/autogroup`, `${niceness}`));
  }

  /** A process that dies before it reads this is reported by how it died. */
  send(message: Serializable): void {
    this.child.send(message, () => undefined);
  }

  /** In the sandbox, its programs die with it. */
  kill(): void {
    this.child.kill('SIGKILL');
  }
}

/** The same, as that process sees its parent. `onMessage` gets whatever follows the job. */
export async function awaitJob(onMessage?: (message: unknown) => void) {
  const scratch = new Scratch(process.argv[2]);
  // The parent has died, perhaps while the code was loading. Exiting kills the programs and removes the folder.
  process.on('disconnect', () => process.exit());
  if (!process.connected) process.exit();
  const first: unknown[] = [];
  await new Promise<void>((resolve) =>
    process.on('message', (message) => {
      if (first.length === 2) onMessage?.(message);
      else if (first.push(message) === 2) resolve();
    }),
  );
  const [sandbox, job] = first as [Sandbox, unknown];
  assumeSandbox(sandbox);
  return { scratch, job };
}

/** Settles once it has been sent. */
export function tellParent(news: Serializable): Promise<unknown> {
  return new Promise((resolve) => process.send?.(news, resolve));
}
