import { unwrap } from '../basics/result.js';
import type { Game } from '../engine/game.js';
import type { OddsTable } from '../engine/odds.js';
import { playRecord, type GameRecord } from '../engine/record.js';
import { chanceOf, rounded } from './chance.js';

export interface GameReview {
  chances: number[];
  givenAway: number;
  luck: number;
  mistakes: { turn: number; key: string; best: string; cost: number }[];
  badLuck: { turn: number; cost: number }[];
  goodLuck: { turn: number; gain: number }[];
}

/** Smaller swings count in the totals, and are not listed. */
const WORTH_LISTING = 0.001;

/** Splits each turn's change in the odds into the part that was chosen and the part that was drawn. */
export function reviewGame(first: Game, record: GameRecord, table: OddsTable): GameReview {
  const review: GameReview = {
    chances: [],
    givenAway: 0,
    luck: 0,
    mistakes: [],
    badLuck: [],
    goodLuck: [],
  };
  let before: Game | undefined;
  const visit = (game: Game): void => {
    const chance = chanceOf(game, table);
    review.chances.push(rounded(chance));
    const choices = before?.ruleset.odds?.choices(table, before.state) ?? [];
    const [best, played] = [
      choices[0],
      choices.find(({ key }) => key === record.keys[game.turn - 1]),
    ];
    before = game;
    if (!best || !played) return;

    const [cost, luck] = [best.chance - played.chance, chance - played.chance];
    review.givenAway += cost;
    review.luck += luck;
    if (cost >= WORTH_LISTING)
      review.mistakes.push({
        turn: game.turn,
        key: played.key,
        best: best.key,
        cost: rounded(cost),
      });
    if (-luck >= WORTH_LISTING) review.badLuck.push({ turn: game.turn, cost: rounded(-luck) });
    if (luck >= WORTH_LISTING) review.goodLuck.push({ turn: game.turn, gain: rounded(luck) });
  };
  unwrap(playRecord(first, record, visit));
  return { ...review, givenAway: rounded(review.givenAway), luck: rounded(review.luck) };
}
