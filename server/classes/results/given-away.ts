import type { GameRecord } from '@mazecast/shared/engine/record';
import { oddsModelFor } from '@mazecast/shared/odds/chance';
import { Account } from '../../basics/account.js';
import { Interrupted, Shortage } from '../../basics/failures.js';
import { Pacer } from '../../basics/pacer.js';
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
  account = new Account(),
): Promise<Map<string, number | null>> {
  const found = new Map<string, number | null>();
  const records: (GameRecord & { game?: string | undefined })[] = [];
  await new Pacer(account).each(lives, 10, async (live) => {
    const { game } = live.state;
    const moves = game.turn - Number(game.status === 'quit');
    if (!oddsModelFor(game).ok) found.set(live.id, null);
    else if (moves === 0) found.set(live.id, 0);
    else records.push(await games.replayOf(live, account));
  });
  try {
    // A game that was deleted meanwhile has lost its keys.
    const whole = records.filter(({ keys, outcome }) => keys.length === outcome.turn);
    const reviews = await odds.review(whole, account);
    reviews.forEach(({ givenAway }, index) => found.set(whole[index]?.game ?? '', givenAway));
  } catch (error) {
    if (!(error instanceof Interrupted || error instanceof Shortage)) throw error;
  }
  return found;
}
