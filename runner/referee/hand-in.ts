import { fork } from 'node:child_process';
import pLimit from 'p-limit';
import { MachineFault } from '../basics/unusable.js';
import { Scratch } from '../files/scratch.js';
import { findingsOf, makeReport, type Report } from '../reports/report.js';
import { endingOf } from '../running/breakdowns.js';
import { findSandbox, type Sandbox } from '../running/bubblewrap.js';
import { HAS_PROC } from '../running/processes.js';
import { Supervisor } from '../running/supervisor.js';
import type { Examined, Order } from './examine.js';

/** What the hand-in's process is sent. Games and referees are code, so they go by their modules and the game's id. */
export interface Job extends Omit<Order, 'gameSet' | 'referee' | 'onStep'> {
  readonly gameModules: readonly string[];
  readonly game: string;
  readonly sandbox: Sandbox;
}

/** What it sends back. */
export type News = { readonly step: string } | Examined;

const ENTRY = new URL('./hand-in-main.js', import.meta.url);
const KEPT_ERRORS = 4000;

const underWay = new Set<Promise<Examined>>();
const secondTries = pLimit(1);

/** Referees a hand-in in a process of its own, so that it can hold up no other. Whatever goes wrong ends up in the report. */
export async function refereeHandIn(order: Order): Promise<Report> {
  // Not while a second try is waiting for the machine, or has it.
  const { first } = await secondTries(() => ({ first: tryOnce(order) }));
  let examined = await first;
  // A neighbour may have used up the disk or the memory, so the second try has none.
  if (examined.findings.isMachineFault)
    examined = await secondTries(() => Promise.all(underWay).then(() => tryOnce(order)));
  return makeReport(order, examined.findings, examined.levels);
}

function tryOnce(order: Order): Promise<Examined> {
  const inScratch = async (): Promise<Examined> => {
    const scratch = new Scratch();
    return examineApart(scratch, order).finally(scratch.remove);
  };
  const examined = inScratch()
    .catch((error: unknown) => ({ findings: findingsOf(error), levels: [] }))
    .finally(() => underWay.delete(examined));
  underWay.add(examined);
  return examined;
}

function examineApart(
  { root }: Scratch,
  { gameSet, referee, onStep, ...rest }: Order,
): Promise<Examined> {
  // In a group of its own, so that it outlives a signal to ours, and can clean up.
  const child = fork(ENTRY, [root], {
    detached: process.platform !== 'win32',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  // Without /proc its programs cannot be found from here, so it is left to stop them itself.
  const supervisor = HAS_PROC ? new Supervisor(child, { scratch: root }) : undefined;
  let [examined, errors]: [Examined | undefined, string] = [undefined, ''];
  return new Promise<Examined>((resolve, reject) => {
    child.on('error', reject).on('exit', () => supervisor?.noteExit());
    child.on('close', () => {
      const how = endingOf(child, errors) ?? 'ended early';
      if (examined) resolve(examined);
      else reject(new MachineFault(`the referee's own process ${how}. Try it again.`));
    });
    child.on('message', (news: News) => ('step' in news ? onStep?.(news.step) : (examined = news)));
    child.stderr?.on('data', (text) => (errors = (errors + String(text)).slice(-KEPT_ERRORS)));
    const job: Job = {
      ...rest,
      gameModules: gameSet.modules,
      game: referee.ruleset.id,
      sandbox: findSandbox(),
    };
    // A process that dies before it reads this is reported by how it died.
    child.send(job, () => undefined);
  }).finally(supervisor?.kill);
}
