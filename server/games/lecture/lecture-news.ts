import { isDeepStrictEqual } from 'node:util';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { Explain } from '../../basics/failures.js';
import type { GameState } from '../game-state.js';
import type { HostGame } from '../host-game.js';
import type { LiveOdds } from '../live-odds.js';
import { boardOf, stateAt } from '../past-boards.js';
import { NEW_LECTURE, votesFor, type Question } from './lecture-state.js';

type News = Message<'lecture'>;

/** Tells a game's player and spectators how its lecture stands. A rewound board is folded once, and goes to all of them. */
export class LectureNews {
  private told: News | undefined;
  private past: GameState | undefined;
  private isLoading = false;

  constructor(
    private readonly live: HostGame,
    private readonly odds: LiveOdds,
    private readonly explain: Explain,
  ) {}

  snapshot(): News[] {
    const news = this.live.state.lecture && this.compose();
    return news ? [news] : [];
  }

  announce(): void {
    const news = this.compose();
    if (news && news !== this.told) this.live.tellAll((this.told = news));
  }

  /** Undefined while an earlier turn is being folded, which announces it. It is the same object while nothing differs, so it is encoded once. */
  private compose(): News | undefined {
    const { id, state } = this.live;
    const { hasNumbers, rewoundTo, rings, steerer, question, played } =
      state.lecture ?? NEW_LECTURE;
    const shown = [state, this.past].find(
      (each) => each?.game.turn === (rewoundTo ?? state.game.turn),
    );
    if (!shown) {
      this.load(rewoundTo ?? 0);
      return undefined;
    }
    const news: News = {
      type: 'lecture',
      game: id,
      lit: state.lecture !== undefined,
      rewound: rewoundTo === undefined ? undefined : boardOf(id, shown),
      rings,
      numbers: hasNumbers,
      steerer,
      question: question && this.describe(question, shown),
      played,
    };
    return isDeepStrictEqual(news, this.told) ? this.told : news;
  }

  private describe(question: Question, { game }: GameState): News['question'] {
    const { number, turn, choices, seconds, isRevealed } = question;
    // Also before the reveal, so that the solver has a start.
    const chances = this.odds.chancesIn(game);
    const result = choices.map((key) => ({
      key,
      votes: isRevealed ? votesFor(question, key) : 0,
      chance: chances.get(key) ?? null,
    }));
    return { number, turn, choices, seconds, result: isRevealed ? result : undefined };
  }

  private load(turn: number): void {
    if (this.isLoading) return;
    this.isLoading = true;
    stateAt(this.live.journal, turn)
      .finally(() => (this.isLoading = false))
      .then((past) => {
        this.past = past;
        this.announce();
      })
      .catch(this.explain);
  }
}
