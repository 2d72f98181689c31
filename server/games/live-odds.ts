import { chanceOf, rounded } from '@mazecast/shared/odds/model';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { frameOf } from '../transport/socket/socket-writer.js';
import type { GameParts, LiveGame } from './live-game.js';

type Reading = Pick<Message<'odds'>, 'chance' | 'reason'>;

/** A game's chance of winning, for those who may see it. The game never waits for it. */
export class LiveOdds {
  private isWaiting = false;
  private isDue = false;
  private cached: { readonly game: unknown; readonly frame: Buffer } | undefined;

  constructor(
    private readonly game: LiveGame,
    private readonly parts: GameParts,
  ) {}

  /** Undefined for a ruleset that has no odds. Asking sets the solver to work, if it must. */
  read(): Reading | undefined {
    const { table } = this.game;
    const model = table.game.ruleset.odds;
    if (!model) return undefined;
    if (!model.canSolve(table.game.state)) return { chance: null, reason: 'too-large' };
    const solved = this.parts.odds.known(table);
    if (solved) return { chance: rounded(chanceOf(table.game, solved)) };
    this.awaitSolution();
    return { chance: null, reason: 'solving' };
  }

  presentTo(role: 'player' | 'spectator'): Buffer[] {
    const { oddsFor, game } = this.game.table;
    const mayRead =
      role === 'spectator'
        ? oddsFor !== 'instructor'
        : oddsFor === 'everyone' && this.game.player?.wantsOdds;
    if (!mayRead) return [];
    if (this.cached?.game === game) return [this.cached.frame];
    const reading = this.read();
    if (!reading) return [];
    const frame = this.frameFor(reading);
    if (reading.reason !== 'solving') this.cached = { game, frame };
    return [frame];
  }

  /** Of turns that are stored together, only the last gets its odds sent. They still share its write. */
  turnPassed(): void {
    if (this.isDue || !this.game.table.game.ruleset.odds) return;
    this.isDue = true;
    // Cheaper than queueMicrotask, for which Node makes an async resource.
    void Promise.resolve().then(() => {
      this.isDue = false;
      this.announce();
    });
  }

  private announce(): void {
    const { player, channel } = this.game;
    if (player?.wantsOdds) for (const frame of this.presentTo('player')) player.outlet.write(frame);
    if (channel.size > 0) for (const frame of this.presentTo('spectator')) channel.publish(frame);
  }

  /** Takes the bar away from everyone, and gives it back to those who may still see it. */
  permissionChanged(): void {
    if (!this.game.table.game.ruleset.odds) return;
    this.game.tellAll(this.frameFor({ chance: null, reason: 'hidden' }));
    this.announce();
  }

  private frameFor(reading: Reading): Buffer {
    return frameOf({
      type: 'odds',
      game: this.game.id,
      turn: this.game.table.game.turn,
      ...reading,
    });
  }

  private awaitSolution(): void {
    if (this.isWaiting) return;
    this.isWaiting = true;
    const solved = (): void => {
      this.announce();
      this.game.notifyObservers();
    };
    // Where the queue is full, the next turn asks again.
    void this.parts.odds
      .solve(this.game.table)
      .then(solved, this.parts.explain)
      .finally(() => (this.isWaiting = false));
  }
}
