// The process in which one hand-in is refereed. Its argument is its scratch folder.
import { once } from 'node:events';
import { required } from '@mazecast/shared/basics/result';
import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import { Scratch } from '../files/scratch.js';
import { assumeSandbox } from '../running/bubblewrap.js';
import { examine } from './examine.js';
import type { Job, News } from './hand-in.js';

const scratch = new Scratch(process.argv[2]);
// The parent has died, perhaps while this file was loading. Exiting kills the programs and removes the folder.
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();

const tell = (news: News) => new Promise((resolve) => process.send?.(news, resolve));
const [{ gameModules, game, sandbox, ...order }] = (await once(process, 'message')) as [Job];
assumeSandbox(sandbox);
const gameSet = await SHIPPED_GAMES.with(gameModules);
const referee = required(gameSet.findReferee(game), 'a game with a referee');
await tell(
  await examine(scratch, { ...order, gameSet, referee, onStep: (step) => void tell({ step }) }),
);
process.exit();
