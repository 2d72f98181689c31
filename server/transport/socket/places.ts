import { refuse } from '@mazecast/shared/basics/result';
import type { Refused } from '../../basics/failures.js';
import { REPLACED } from '../../games/live-game.js';
import type { LiveGame, Player, Visitor } from '../../games/live-game.js';
import { owedAfter, planMoves } from '../../games/moves.js';
import type { PendingMove } from '../../games/moves.js';
import type { Subscription } from './channel.js';
import type { Connection } from './connection.js';
import { BEHIND_BYTES } from './socket-writer.js';
import type { Outlet } from './socket-writer.js';

/** Where a connection is. It has at most one place at a time. */
export interface Place {
  leave(): void;
  /** Sends at once what the fan-out still owes this connection. */
  flush(): void;
}

abstract class GamePlace implements Place, Visitor {
  private readonly release: () => void;
  private attendance: Place | undefined;

  constructor(
    protected readonly connection: Connection,
    readonly game: LiveGame,
  ) {
    this.release = connection.services.games.follow(game);
    game.visitors.add(this);
  }

  /** Adds the tie to the game's class, if it has one. */
  attending(attendance: Place | undefined): this {
    this.attendance = attendance;
    return this;
  }

  flush(): void {
    this.attendance?.flush();
  }

  dismiss(why: Refused): void {
    this.connection.dismiss(why);
  }

  leave(): void {
    this.game.visitors.delete(this);
    this.game.audience.left(this);
    this.attendance?.leave();
    this.release();
  }
}

export class SpectatorPlace extends GamePlace {
  private readonly subscription: Subscription;

  constructor(connection: Connection, game: LiveGame) {
    super(connection, game);
    this.subscription = game.channel.subscribe(connection.outlet);
    game.audience.changed();
  }

  override flush(): void {
    this.game.channel.serve(this.subscription);
  }

  override leave(): void {
    this.game.channel.unsubscribe(this.subscription);
    super.leave();
  }
}

export class PlayerPlace extends GamePlace implements Player {
  readonly outlet: Outlet;
  wantsOdds = false;
  private owed: number | undefined;

  constructor(
    connection: Connection,
    game: LiveGame,
    readonly token: string,
    readonly seat: number,
  ) {
    super(connection, game);
    this.outlet = connection.outlet;
    game.player = this;
    game.notifyObservers();
    game.audience.changed();
    for (const frame of game.present()) this.outlet.write(frame);
  }

  /** How many moves to take at once, so that their boards fit in a socket's allowance. */
  get runLength(): number {
    return Math.ceil(BEHIND_BYTES / this.game.boardFrame().length);
  }

  /** Moves that arrived together are stored together. */
  async play(moves: readonly PendingMove[]): Promise<void> {
    const { connection, game } = this;
    const { games, metrics, maxTurns, explain } = connection.services;
    const turnDown = (refusal: Refused, seq: number | undefined): void =>
      connection.refuse(refusal, seq);
    const mover = { gameId: game.id, seat: this.seat, maxTurns, owed: this.owed, refuse: turnDown };
    const turnBefore = game.table.game.turn;
    try {
      this.owed = await game.journal.commit((draft) => planMoves(draft, moves, mover));
    } catch (error) {
      const refusal = explain(error);
      for (const { move } of moves) {
        this.owed = owedAfter(this.owed, move.seq, refusal);
        turnDown(refusal, move.seq);
      }
    }
    if (game.table.game.turn <= turnBefore) return;
    metrics.moves.inc(game.table.game.turn - turnBefore);
    games.mark(game).catch(explain);
  }

  showOdds(show: boolean): Refused | undefined {
    if (show && this.game.table.oddsFor !== 'everyone')
      return refuse('odds-off', 'The instructor does not show players the odds.');
    this.wantsOdds = show;
    for (const frame of this.game.odds.presentTo('player')) this.outlet.write(frame);
    return undefined;
  }

  allowAudience(open: boolean): Promise<Refused | undefined> {
    return this.game.journal.commit((draft) => {
      if (this.seat < draft.state.seat) return REPLACED;
      if (open && draft.state.isQuietByClass)
        return refuse('audience-off', 'The instructor has turned votes and reactions off.');
      if (draft.state.isQuiet === open) draft.add({ type: 'quiet', isQuiet: !open });
      return undefined;
    });
  }

  override leave(): void {
    if (this.game.player === this) this.game.player = undefined;
    this.game.notifyObservers();
    super.leave();
  }
}
