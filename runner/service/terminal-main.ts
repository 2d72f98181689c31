// The process in which one hand-in is played.
import { required } from '@mazecast/shared/basics/result';
import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import type { TerminalNews } from '@mazecast/shared/protocol/jobs';
import { Typing } from '../cast/typing.js';
import { findingsOf } from '../reports/findings.js';
import { awaitJob, tellParent } from '../running/apart.js';
import { playHandIn, type TerminalJob } from './terminal.js';

// eslint-disable-next-line no-control-regex -- these would freeze the program, and Ctrl-S is a habit
const FREEZING = /[\x13\x1a]/g;

const typing = new Typing();
const { scratch, job: given } = await awaitJob((message) => {
  if (!typing.isFull) typing.addKeys((message as { text: string }).text.replace(FREEZING, ''));
});
const job = given as TerminalJob;
const gameSet = await SHIPPED_GAMES.with(job.gameModules);
const referee = required(gameSet.findReferee(job.game), 'a game with a referee').under(
  job.course.rules,
);
const tell = (news: TerminalNews): void => void tellParent(news);
const message = await playHandIn(scratch, { ...job, referee }, typing, tell).catch(
  (error: unknown) => {
    const { problem = '', output } = findingsOf(error, scratch);
    if (output) tell({ type: 'output', text: output.replaceAll('\n', '\r\n') });
    return problem.slice(0, 1000);
  },
);
await tellParent({ type: 'ended', message } satisfies TerminalNews);
process.exit();
