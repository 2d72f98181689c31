import type { GameRecord } from '@mazecast/shared/engine/record';
import { oddsModelFor } from '@mazecast/shared/odds/chance';
import type { Caller } from '../../basics/caller.js';
import { Interrupted, Shortage } from '../../basics/failures.js';
import { inSlices } from '../../basics/slices.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Odds } from '../../odds/odds.js';

/**
 * The chance that each game's mistakes gave away, by game id; null where there are no odds. A game is
 * left out if the solver is too busy just now.
 */
export async function givenAwayIn(
  lives: readonly LiveGame[],
  games: Games,
  odds: Odds,
  caller?: Caller,
): Promise<Map<string, number | null>> {
  const found = new Map<string, number | null>();
  const records: (GameRecord & { game?: string | undefined })[] = [];
  const collect = async (live: LiveGame): Promise<void> => {
    const { game } = live.state;
    const moves = game.turn - Number(game.status === 'quit');
    if (!oddsModelFor(game).ok) found.set(live.id, null);
    else if (moves === 0) found.set(live.id, 0);
    else records.push(await games.replayOf(live, caller));
  };
  await inSlices(lives, collect, { caller, atOnce: 10 });
  try {
    // A game that was deleted meanwhile has lost its keys.
    const whole = records.filter(({ keys, outcome }) => keys.length === outcome.turn);
    const reviews = await odds.review(whole, caller);
    reviews.forEach(({ givenAway }, index) => found.set(whole[index]?.game ?? '', givenAway));
  } catch (error) {
    if (!(error instanceof Interrupted || error instanceof Shortage)) throw error;
  }
  return found;
}
