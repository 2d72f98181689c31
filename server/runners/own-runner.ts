import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { causeOf } from '@mazecast/shared/basics/errors';
import { checkResult, fromRunner } from '@mazecast/shared/protocol/jobs';
import type { CheckResult, FromOwnRunner, Job, RunnerFacts } from '@mazecast/shared/protocol/jobs';
import type { TerminalNews, ToOwnRunner } from '@mazecast/shared/protocol/jobs';
import { SetupError } from '../basics/failures.js';
import { newSecret } from '../basics/secrets.js';
import { time } from '../basics/time.js';
import { RUNNER_LOST, type CheckStanding, type RemoteTerminal, type Runners } from './runners.js';

interface Check {
  state: CheckStanding['state'];
  soFar?: CheckStanding['soFar'];
  result?: CheckResult | undefined;
}

const RESTART_MS = 1000;

/** One runner in a child process, which is started again if it dies. */
export class OwnRunner implements Runners {
  onChange: (() => void) | undefined;
  private child: ChildProcess | undefined;
  private facts: RunnerFacts | undefined;
  private restart: NodeJS.Timeout | undefined;
  private isKept = false;
  private readonly known = new Map<string, Check>();
  private readonly terminals = new Map<string, (news: TerminalNews) => void>();

  private constructor(
    private readonly entry: URL,
    private readonly settings: object,
    private readonly log: Logger,
  ) {}

  /** `settings` are the program's first message. It throws if this machine must not run hand-ins. */
  static async start(entry: URL, settings: object, log: Logger): Promise<OwnRunner> {
    const runner = new OwnRunner(entry, settings, log);
    await runner.launch();
    runner.isKept = true;
    return runner;
  }

  list(): Promise<RunnerFacts[]> {
    return Promise.resolve(this.facts ? [this.facts] : []);
  }

  checks(): Promise<ReadonlyMap<string, CheckStanding>> {
    return Promise.resolve(new Map(this.known));
  }

  addCheck(id: string, job: Job): Promise<void> {
    if (this.facts && !this.known.has(id)) {
      this.known.set(id, { state: 'running' });
      this.send({ type: 'check', id, job });
    }
    return Promise.resolve();
  }

  resultOf(id: string): Promise<CheckResult | undefined> {
    return Promise.resolve(this.known.get(id)?.result);
  }

  removeCheck(id: string): Promise<void> {
    this.known.delete(id);
    this.send({ type: 'stop', id });
    return Promise.resolve();
  }

  openTerminal(job: Job, onNews: (news: TerminalNews) => void): RemoteTerminal {
    const id = newSecret();
    if (this.facts) this.terminals.set(id, onNews);
    else queueMicrotask(() => onNews(RUNNER_LOST));
    this.send({ type: 'terminal', id, job });
    return {
      type: (text) => this.send({ type: 'input', id, text }),
      stop: () => {
        if (this.terminals.delete(id)) this.send({ type: 'stop', id });
      },
    };
  }

  async close(): Promise<void> {
    this.isKept = false;
    time.clearTimeout(this.restart);
    const { child } = this;
    if (child?.kill()) await once(child, 'exit');
  }

  private launch(): Promise<void> {
    // In a group of its own, so that Ctrl-C reaches the server alone, which then ends it.
    const child = (this.child = fork(this.entry, {
      detached: process.platform !== 'win32',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    child.stderr?.on('data', (text) => this.log.error({ text: String(text) }, 'the runner says'));
    child.send(this.settings, () => undefined);
    return new Promise((resolve, reject) => {
      const end = (how: unknown): void => {
        reject(new SetupError(`The runner for hand-ins has ended early: ${causeOf(how)}`));
        if (this.child === child) this.noteEnd(how);
      };
      child
        .on('error', end)
        .on('close', (status, signal) => end(signal ?? `status ${status ?? 0}`));
      child.on('message', (letter: FromOwnRunner) => {
        if (letter.type === 'refused') return reject(new SetupError(letter.message));
        if (letter.type !== 'ready') return this.receive(letter);
        this.facts = letter.facts;
        for (const warning of letter.warnings) this.log.warn(warning);
        this.onChange?.();
        resolve();
      });
    });
  }

  private receive(letter: FromOwnRunner & { readonly id: string }): void {
    const check = this.known.get(letter.id);
    if (letter.type === 'result') {
      if (check) [check.state, check.result] = ['over', checkResult.safeParse(letter.result).data];
      return this.onChange?.();
    }
    const { data: checked } = fromRunner.safeParse(letter);
    if (check && checked?.type === 'check') check.soFar = checked.soFar;
    if (checked?.type === 'terminal' && checked.news) this.terminals.get(letter.id)?.(checked.news);
  }

  private noteEnd(how: unknown): void {
    [this.child, this.facts] = [undefined, undefined];
    if (!this.isKept) return;
    this.log.error({ cause: causeOf(how) }, 'the runner has ended, and is started again');
    for (const check of this.known.values()) check.state = 'over';
    for (const onNews of this.terminals.values()) onNews(RUNNER_LOST);
    this.onChange?.();
    const again = (): unknown =>
      this.launch().catch((error: unknown) => this.log.error(causeOf(error)));
    this.restart = time.setTimeout(again, RESTART_MS);
  }

  private send(letter: ToOwnRunner): void {
    if (this.facts) this.child?.send(letter, () => undefined);
  }
}
