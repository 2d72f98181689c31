// A server's own runner, which takes its jobs from the process that started it.
import { once } from 'node:events';
import pLimit from 'p-limit';
import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import type { FromOwnRunner, ToOwnRunner } from '@mazecast/shared/protocol/jobs';
import { Unusable } from '../basics/unusable.js';
import { tellParent } from '../running/apart.js';
import type { OwnSettings } from './own-runner.js';
import { Service, type RunningTerminal } from './service.js';

process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();

const tell = (letter: FromOwnRunner): void => void tellParent(letter);
const [settings] = (await once(process, 'message')) as [OwnSettings];
const service = await Service.start(await SHIPPED_GAMES.with(settings.gameModules), settings).catch(
  async (error: unknown) => {
    if (!(error instanceof Unusable)) throw error;
    await tellParent({ type: 'refused', message: error.message } satisfies FromOwnRunner);
    process.exit();
  },
);
const jobs = new Map<string, Partial<Omit<RunningTerminal, 'ended'>>>();
const inTerminal = pLimit(service.facts.terminals);

process.on('message', (letter: ToOwnRunner) => {
  const { id } = letter;
  if (letter.type === 'input') return jobs.get(id)?.type?.(letter.text);
  if (letter.type === 'stop') return jobs.get(id)?.stop?.();

  const stopping = new AbortController();
  jobs.set(id, { stop: () => stopping.abort() });
  const check = async (): Promise<void> => {
    const result = await service
      .check(letter.job, (soFar) => tell({ type: 'check', id, soFar }), stopping.signal)
      .catch((error: unknown) => {
        if (!stopping.signal.aborted) console.error(error);
      });
    tell({ type: 'result', id, ...(result && { result }) });
  };
  const play = async (): Promise<void> => {
    if (stopping.signal.aborted) return;
    const terminal = service.play(letter.job, (news) => tell({ type: 'terminal', id, news }));
    jobs.set(id, terminal);
    await terminal.ended;
  };
  void (letter.type === 'check' ? check() : inTerminal(play)).finally(() => jobs.delete(id));
});
tell({ type: 'ready', facts: service.facts, warnings: service.warnings });
