import type { Game } from '@mazecast/shared/engine/game';
import { chanceOf, rounded } from '@mazecast/shared/odds/chance';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { Explain } from '../basics/failures.js';
import type { Odds } from '../odds/odds.js';
import type { HostGame } from './host-game.js';

type Reading = Pick<Message<'odds'>, 'chance' | 'reason'>;

/** A game's chance of winning, for those who may see it. The game never waits for it. */
export class LiveOdds {
  private isWaiting = false;
  private isDue = false;

  constructor(
    private readonly live: HostGame,
    private readonly odds: Odds,
    private readonly explain: Explain,
    private readonly onSolved: () => void,
  ) {}

  /** Undefined for a ruleset that has no odds. Asking sets the solver to work, if it must. */
  read(): Reading | undefined {
    const { game, created } = this.live.state;
    const model = game.ruleset.odds;
    if (!model) return undefined;
    if (!model.canSolve(game.state)) return { chance: null, reason: 'too-large' };
    const table = this.odds.known(created);
    if (table) return { chance: rounded(chanceOf(game, table)) };
    this.awaitSolution();
    return { chance: null, reason: 'solving' };
  }

  /** The chance after each legal move, at any turn of this game. It is empty where that is not known, or not yet. */
  chancesIn({ ruleset, state }: Game): Map<string, number> {
    const table = this.read()?.reason ? undefined : this.odds.known(this.live.state.created);
    const choices = (table && ruleset.odds?.choices(table, state)) ?? [];
    return new Map(choices.map(({ key, chance }) => [key, rounded(chance)]));
  }

  forSpectators(): Message<'odds'>[] {
    return this.live.state.oddsFor === 'instructor' ? [] : this.current();
  }

  tellPlayer(): void {
    const { player, state } = this.live;
    if (!player?.wantsOdds || state.oddsFor !== 'everyone') return;
    for (const news of this.current()) player.connection.send(news);
  }

  /**
   * Waits until all the turns of one commit are out, and sends the odds of the last alone. That is
   * still early enough to leave in the same write as their boards.
   */
  turnPassed(): void {
    if (this.isDue || !this.live.state.game.ruleset.odds) return;
    this.isDue = true;
    // Cheaper than queueMicrotask, for which Node makes an async resource.
    void Promise.resolve().then(() => {
      this.isDue = false;
      this.announce();
    });
  }

  /** Takes the odds away from everyone, and gives them back to those who may still see them. */
  permissionChanged(): void {
    const { state, player, spectators } = this.live;
    if (!state.game.ruleset.odds) return;
    const hidden = this.newsOf({ chance: null, reason: 'hidden' });
    player?.connection.send(hidden);
    spectators.publish(hidden);
    this.announce();
  }

  private announce(): void {
    const { spectators } = this.live;
    this.tellPlayer();
    if (spectators.subscribers > 0)
      for (const news of this.forSpectators()) spectators.publish(news);
  }

  private current(): Message<'odds'>[] {
    const reading = this.read();
    return reading ? [this.newsOf(reading)] : [];
  }

  private newsOf(reading: Reading): Message<'odds'> {
    return { type: 'odds', game: this.live.id, turn: this.live.state.game.turn, ...reading };
  }

  private awaitSolution(): void {
    if (this.isWaiting) return;
    this.isWaiting = true;
    const solved = (): void => {
      this.announce();
      this.onSolved();
    };
    // If the solver's queue is full, the next turn asks again.
    void this.odds
      .solve(this.live.state.created, { isWanted: () => this.live.isAttended })
      .then(solved, this.explain)
      .finally(() => (this.isWaiting = false));
  }
}
