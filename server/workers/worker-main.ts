// Where a worker thread starts. It answers each job with its result, or with what it threw.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { GameSet } from '@mazecast/shared/games/game-set';
import { SHIPPED_RULESETS } from '@mazecast/shared/games/list';
import * as jobs from './jobs.js';
import type { JobRequest, JobResult, ThreadSetup } from './thread.js';

const { nicerBy, gameModules } = workerData as ThreadSetup;
const gameSet = await new GameSet(SHIPPED_RULESETS).with(gameModules);

try {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole server.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + nicerBy));
} catch {
  // Some sandboxes forbid it, and jobs run all the same.
}

async function run({ name, input }: JobRequest): Promise<JobResult> {
  try {
    return { value: await jobs[name](gameSet, input as never) };
  } catch (error) {
    return { error: error instanceof Error ? error : new Error(String(error)) };
  }
}

parentPort?.on('message', (request: JobRequest) => {
  void run(request).then((result) => parentPort?.postMessage(result));
});
