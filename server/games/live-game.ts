import { refuse } from '@mazecast/shared/basics/result';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type {
  Board,
  GameFacts,
  Message,
  ServerMessage,
} from '@mazecast/shared/protocol/server-messages';
import type { Explain, Refused } from '../basics/failures.js';
import type { Odds } from '../odds/odds.js';
import type { Journal, JournalListener } from '../store/journal.js';
import type { OtherNodes } from '../store/store.js';
import { Audience } from './audience.js';
import { boardBytesOf, BYTES_PER_MONSTER } from './board-size.js';
import { hasRandomLevel, NO_GAME, type GameEntry, type GameState } from './game-state.js';
import type { HostGame, SeatedPlayer } from './host-game.js';
import { LectureNews } from './lecture/lecture-news.js';
import { whyHeld } from './lecture/lecture-state.js';
import { LiveLecture } from './lecture/live-lecture.js';
import { LiveOdds } from './live-odds.js';
import { boardOf } from './past-boards.js';
import { Topic, type Connection } from './publishing.js';
import { RemoteAudience } from './remote-audience.js';

export const TAKEN_OVER = refuse(
  'replaced',
  'This game is now being played in another tab or on another device.',
);

const CARRIED_OVER = refuse('replaced', 'This game has moved to another device.');

const HUGE_BOARD_BYTES = 30_000;

export interface LiveGameParts {
  readonly otherNodes: OtherNodes | undefined;
  readonly odds: Odds;
  readonly explain: Explain;
  readonly maxTurns: number;
  /** Given the state before a commit on this node that may have played turns. */
  readonly noteTurns: (live: LiveGame, before: GameState) => void;
}

/** A game in memory. It turns each stored entry into messages for its player and its spectators. */
export class LiveGame implements HostGame, JournalListener<GameState, GameEntry> {
  readonly spectators = new Topic(() => [...this.snapshot(), ...this.odds.forSpectators()]);
  readonly audience: Audience;
  readonly odds: LiveOdds;
  /** The player's and the spectators', on this node. */
  readonly connections = new Set<Connection>();
  /** Called on each change, and when the player comes or goes. */
  readonly observers = new Set<() => void>();
  /** Gets each message directly and first, so its answers are never skipped and wait for no spectator. */
  player: SeatedPlayer | undefined;
  /** When this game's last use was written to the store. */
  useRecordedAt = 0;
  private currentBoard: Board | undefined;
  /** Made when first needed, since few games are ever in the spotlight. */
  private lectureParts: { readonly actions: LiveLecture; readonly news: LectureNews } | undefined;
  /** On the last board that was made. A long game has more than its level. */
  private monsters = 0;

  constructor(
    readonly id: string,
    readonly journal: Journal<GameState, GameEntry>,
    readonly parts: LiveGameParts,
  ) {
    const { otherNodes, odds, explain } = parts;
    const remote = otherNodes && new RemoteAudience(otherNodes, journal.log);
    this.audience = new Audience(this, remote, explain);
    this.odds = new LiveOdds(this, odds, explain, () => {
      if (this.state.lecture) this.lecture.news.announce();
      this.notifyObservers();
    });
    journal.listener = this;
  }

  get state(): GameState {
    return this.journal.state;
  }

  get isPlaying(): boolean {
    return this.state.game.status === 'playing';
  }

  get isAttended(): boolean {
    return this.connections.size > 0 || this.observers.size > 0;
  }

  get lecture(): NonNullable<LiveGame['lectureParts']> {
    const { maxTurns, explain, noteTurns } = this.parts;
    return (this.lectureParts ??= {
      actions: new LiveLecture(this, {
        maxTurns,
        explain,
        noteTurns: (before) => noteTurns(this, before),
      }),
      news: new LectureNews(this, this.odds, explain),
    });
  }

  /** An estimate, which spares making the board. */
  get boardBytes(): number {
    const { created, game } = this.state;
    return Math.max(boardBytesOf(created.level, game.ruleset), this.monsters * BYTES_PER_MONSTER);
  }

  /** The same object until the board changes, so that it is encoded once. */
  board(): Board {
    return (this.currentBoard ??= this.newBoard());
  }

  /** Never the seed or the token: this goes to strangers. */
  facts(shareUrl: string): GameFacts {
    const { created, game, next, name } = this.state;
    return {
      game: this.id,
      level: created.level.name,
      ruleset: created.level.ruleset,
      options: created.options,
      name,
      practice: created.position && true,
      cast: created.cast && true,
      random: hasRandomLevel(this.state) || undefined,
      hasOdds: game.ruleset.odds !== undefined,
      link: `${shareUrl}/watch/${this.id}`,
      next,
    };
  }

  /** The messages that bring a player or a spectator up to date from nothing. */
  snapshot({ isForPlayer = false } = {}): ServerMessage[] {
    const { next, created, paused, lecture } = this.state;
    const pause = created.class ? [this.pauseNews(isForPlayer ? isHeld(this.state) : paused)] : [];
    const lit = lecture ? this.lecture.news.snapshot() : [];
    const onward = next === undefined ? [] : [{ type: 'next', game: this.id, next } as const];
    return [this.board(), ...pause, ...lit, ...this.audience.snapshot(), ...onward];
  }

  /** Counts a connection in. The caller also makes it the `player`, or subscribes it to `spectators`. */
  enter(connection: Connection): void {
    this.connections.add(connection);
    this.audience.changed();
    if (this.state.lecture) this.lecture.actions.keepTime();
  }

  leave(connection: Connection): void {
    this.connections.delete(connection);
    this.audience.left(connection);
    this.lectureParts?.actions.keepTime();
  }

  /** While the hall is asked, a vote is an answer. */
  async vote(voter: Connection, request: Request<'vote'>): Promise<Refused | undefined> {
    const { game, lecture } = this.state;
    const keys = game.ruleset.guide.commands
      .map(({ key }) => key)
      .filter((key) => key !== QUIT_COMMAND.key);
    const vote = { ...request, key: request.key.toLowerCase() };
    if (!keys.includes(vote.key))
      return refuse('unknown-key', `Vote for one of: ${keys.join(', ')}.`);
    return lecture?.question
      ? this.lecture.actions.answer(lecture.question, this.audience.viewerOf(voter), vote)
      : this.audience.vote(voter, vote);
  }

  tellAll(message: ServerMessage): void {
    this.player?.connection.send(message);
    this.spectators.publish(message);
  }

  /** The journal calls this once an entry is stored, whichever node stored it. */
  applied(entry: GameEntry, before: GameState): void {
    const { state } = this;
    if (state.game !== before.game) this.showBoard();
    else if (entry.type === 'cast') this.confirmBoard();
    if (isHeld(state) !== isHeld(before))
      this.player?.connection.send(this.pauseNews(isHeld(state)));
    if (state.paused !== before.paused) this.spectators.publish(this.pauseNews(state.paused));
    if (state.lecture !== before.lecture) this.lectureChanged();
    if (state.oddsFor !== before.oddsFor) this.odds.permissionChanged();
    if (entry.type === 'orders' || entry.type === 'quiet') this.audience.changed();
    if (state.name !== before.name) this.audience.renamed();
    if (state.tokenHash !== before.tokenHash) this.player?.connection.dismiss(CARRIED_OVER);
    if (this.player && this.player.seat < state.seat) this.player.connection.dismiss(TAKEN_OVER);
    if (entry.type === 'next')
      this.spectators.publish({ type: 'next', game: this.id, next: entry.game });
  }

  reloaded(): void {
    this.showBoard();
    if (!this.state.created.class) return;
    this.player?.connection.send(this.pauseNews(isHeld(this.state)));
    this.spectators.publish(this.pauseNews(this.state.paused));
    if (this.state.lecture ?? this.lectureParts) this.lectureChanged();
  }

  removed(): void {
    for (const connection of this.connections) connection.dismiss(NO_GAME);
  }

  notifyObservers(): void {
    for (const observer of this.observers) observer();
  }

  private lectureChanged(): void {
    this.lecture.news.announce();
    this.lecture.actions.keepTime();
    this.audience.lectureChanged();
  }

  private showBoard(): void {
    this.currentBoard = undefined;
    this.audience.turnPassed();
    this.notifyObservers();
    if (this.connections.size === 0) return;
    // Most boards are never asked for again, and keeping each until the next move slows the garbage collector.
    // A huge one is kept, because the spectators whom it leaves behind will ask.
    this.tellAll(this.boardBytes > HUGE_BOARD_BYTES ? this.board() : this.newBoard());
    this.odds.turnPassed();
  }

  /** A cast's first board is usually the one that spectators have already. Only its sender needs an answer. */
  private confirmBoard(): void {
    this.currentBoard = undefined;
    this.player?.connection.send(this.board());
  }

  private newBoard(): Board {
    const board = boardOf(this.id, this.state);
    this.monsters = board.monsters.length;
    return board;
  }

  private pauseNews(paused: boolean): Message<'paused'> {
    return { type: 'paused', game: this.id, paused };
  }
}

/** To its player, a lecture's hold is a pause, which every released client knows how to wait out. */
export function isHeld({ paused, kind, lecture }: GameState): boolean {
  return paused || (kind.canPause && whyHeld(lecture) !== undefined);
}
