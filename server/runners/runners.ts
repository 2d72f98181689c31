import type { VerdictsSoFar } from '@mazecast/shared/protocol/hand-ins';
import type { CheckResult, Job, RunnerFacts, TerminalNews } from '@mazecast/shared/protocol/jobs';

export interface CheckStanding {
  readonly state: 'waiting' | 'running' | 'over';
  readonly soFar?: VerdictsSoFar | undefined;
}

/** A hand-in's program, on whichever runner has taken it. */
export interface RemoteTerminal {
  type(text: string): void;
  /** No more news comes after this. */
  stop(): void;
}

/** The processes that run strangers' programs. They may lose any job, since the store has what is still to do. */
export interface Runners {
  /** Called when a check has begun or ended. */
  onChange: (() => void) | undefined;
  /** Those that are there now. */
  list(): Promise<RunnerFacts[]>;
  /** By id, until each is removed. The objects are kept up to date with `soFar`. */
  checks(): Promise<ReadonlyMap<string, CheckStanding>>;
  /** It does nothing if the id is known. */
  addCheck(id: string, job: Job): Promise<void>;
  /** Of a check that is over. Undefined if it has failed. */
  resultOf(id: string): Promise<CheckResult | undefined>;
  /** One that runs is stopped, and may be listed until it is over. */
  removeCheck(id: string): Promise<void>;
  /** The last news is `ended`. */
  openTerminal(job: Job, onNews: (news: TerminalNews) => void): RemoteTerminal;
  close(): Promise<void>;
}

export const RUNNER_LOST: TerminalNews = {
  type: 'ended',
  message: 'The server has lost the run, through no fault of the program. Try again.',
};
