import { viewGame } from '@mazecast/shared/engine/game';
import { refuse } from '@mazecast/shared/basics/result';
import type { Board, GameFacts } from '@mazecast/shared/protocol/server-messages';
import type { Refused } from '../basics/failures.js';
import type { Odds } from '../odds/odds.js';
import { Channel } from '../transport/socket/channel.js';
import { frameOf } from '../transport/socket/socket-writer.js';
import type { Outlet } from '../transport/socket/socket-writer.js';
import type { Pump } from '../transport/socket/broadcast-scheduler.js';
import type { Journal, JournalListener } from '../store/journal.js';
import type { RegistryParts } from '../store/registry.js';
import { Audience } from './audience.js';
import { LiveOdds } from './live-odds.js';
import { NO_GAME } from './game-state.js';
import type { GameEntry, Table } from './game-state.js';

export const REPLACED = refuse(
  'replaced',
  'This game is now being played in another tab or on another device.',
);

export interface GameParts extends RegistryParts {
  readonly pump: Pump;
  readonly odds: Odds;
}

export interface Visitor {
  /** Takes the connection out of the game, and tells it why. */
  dismiss(why: Refused): void;
}

export interface Player extends Visitor {
  readonly outlet: Outlet;
  readonly seat: number;
  readonly wantsOdds: boolean;
}

/** A game in memory: it turns each stored entry into frames for its player and its spectators. */
export class LiveGame implements JournalListener<Table, GameEntry> {
  readonly channel: Channel;
  readonly audience: Audience;
  readonly odds: LiveOdds;
  readonly visitors = new Set<Visitor>();
  /** Called on each change, and when the player comes or goes. */
  readonly observers = new Set<() => void>();
  /** Written to directly and first: a player's answers are never skipped, and wait for no hall. */
  player: Player | undefined;
  /** When the store's indexes last heard of this game. */
  markedAt = 0;
  private encodedBoard: Buffer | undefined;

  constructor(
    readonly id: string,
    readonly journal: Journal<Table, GameEntry>,
    parts: GameParts,
  ) {
    this.audience = new Audience(this, parts);
    this.odds = new LiveOdds(this, parts);
    this.channel = new Channel(parts.pump, () => [
      ...this.present(),
      ...this.odds.presentTo('spectator'),
    ]);
    journal.listener = this;
  }

  get table(): Table {
    return this.journal.state;
  }

  get isPlaying(): boolean {
    return this.table.game.status === 'playing';
  }

  board(): Board {
    return { type: 'board', game: this.id, seq: this.table.seq, ...viewGame(this.table.game) };
  }

  boardFrame(): Buffer {
    return (this.encodedBoard ??= frameOf(this.board()));
  }

  /** Never the seed or the token: this goes to strangers. */
  facts(shareUrl: string): GameFacts {
    const { created, next, name } = this.table;
    const { level, options } = created;
    const link = `${shareUrl}/watch/${this.id}`;
    const [practice, hasOdds] = [
      created.position && true,
      this.table.game.ruleset.odds !== undefined,
    ];
    return {
      game: this.id,
      level: level.name,
      ruleset: level.ruleset,
      options,
      name,
      practice,
      hasOdds,
      link,
      next,
    };
  }

  /** The frames that bring a newcomer, or a socket that fell behind, up to date. */
  present(): Buffer[] {
    const { next } = this.table;
    const onward = next === undefined ? [] : [frameOf({ type: 'next', game: this.id, next })];
    const pause = this.table.created.class ? [this.pauseFrame()] : [];
    return [this.boardFrame(), ...pause, ...this.audience.present(), ...onward];
  }

  tellAll(frame: Buffer): void {
    this.player?.outlet.write(frame);
    this.channel.publish(frame);
  }

  /** For news that the next of its kind makes up for. */
  tellWhoKeepsUp(frame: Buffer): void {
    if (this.player?.outlet.isBehind === false) this.player.outlet.write(frame);
    this.channel.publish(frame);
  }

  applied(entry: GameEntry, before: Table): void {
    if (this.table.game !== before.game) this.showBoard();
    if (this.table.paused !== before.paused) this.tellAll(this.pauseFrame());
    if (this.table.oddsFor !== before.oddsFor) this.odds.permissionChanged();
    if (entry.type === 'orders' || entry.type === 'quiet') this.audience.changed();
    if (this.player && this.player.seat < this.table.seat) this.player.dismiss(REPLACED);
    if (entry.type === 'next')
      this.channel.publish(frameOf({ type: 'next', game: this.id, next: entry.game }));
  }

  replaced(): void {
    this.showBoard();
    if (this.table.created.class) this.tellAll(this.pauseFrame());
  }

  removed(): void {
    for (const visitor of this.visitors) visitor.dismiss(NO_GAME);
  }

  notifyObservers(): void {
    for (const observer of this.observers) observer();
  }

  private pauseFrame(): Buffer {
    return frameOf({ type: 'paused', game: this.id, paused: this.table.paused });
  }

  private showBoard(): void {
    this.encodedBoard = undefined;
    this.audience.turnPassed();
    this.notifyObservers();
    if (this.visitors.size === 0) return;
    this.tellAll(this.boardFrame());
    this.odds.turnPassed();
  }
}
