// Where a worker thread starts. It answers each job with its result, or with what it threw.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import * as jobs from './jobs.js';
import type { JobRequest, JobResult } from './thread.js';

try {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole server.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + Number(workerData)));
} catch {
  // Some sandboxes forbid it, and jobs run all the same.
}

async function run({ name, input }: JobRequest): Promise<JobResult> {
  try {
    return { value: await jobs[name](input as never) };
  } catch (error) {
    return { error: error instanceof Error ? error : new Error(String(error)) };
  }
}

parentPort?.on('message', (request: JobRequest) => {
  void run(request).then((result) => parentPort?.postMessage(result));
});
