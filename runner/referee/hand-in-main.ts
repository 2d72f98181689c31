// The process in which one hand-in is refereed.
import { required } from '@mazecast/shared/basics/result';
import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import { awaitJob, tellParent } from '../running/apart.js';
import { examine } from './examine.js';
import type { Job, News } from './hand-in.js';

const tell = (news: News) => tellParent(news);
const { scratch, job } = await awaitJob();
const { gameModules, game, isLive, ...order } = job as Job;
const gameSet = await SHIPPED_GAMES.with(gameModules);
const examined = await examine(scratch, {
  ...order,
  gameSet,
  referee: required(gameSet.findReferee(game), 'a game with a referee').under(order.course.rules),
  onStep: (step) => void tell({ step }),
  onSources: (sources) => void tell({ sources }),
  ...(isLive && {
    onVerdicts: (rules) => void tell({ soFar: rules.map(({ id, verdict }) => ({ id, verdict })) }),
  }),
});
await tell(examined);
process.exit();
