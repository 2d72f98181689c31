import { refuse } from '@mazecast/shared/basics/result';
import { QUIT_COMMAND } from '@mazecast/shared/engine/ruleset';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Reaction } from '@mazecast/shared/protocol/constants';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { Batch } from '../basics/batch.js';
import type { Refused } from '../basics/failures.js';
import { frameOf } from '../transport/socket/socket-writer.js';
import type { GameParts, LiveGame, Visitor } from './live-game.js';
import { OtherShares, sumOf } from './remote-audience.js';
import type { Share, Tally } from './remote-audience.js';

const GAP_MS = 250;
/** News of the audience goes to all of it, so a large one hears less often. */
const MOST_WRITES_PER_MS = 4;
const QUIET = refuse('audience-off', 'Votes and reactions are turned off in this game.');

/** Counts a game's spectators, their votes and their reactions, and tells everyone in batches. */
export class Audience {
  private readonly batch = new Batch(() => this.announce());
  private votes: Map<Visitor, string> | undefined;
  private reactions: Map<Visitor, Reaction> | undefined;
  /** What everyone has been told, leaving out what lasts only a moment. */
  private told = { spectators: 0, open: true, votes: '{}' };

  private readonly others: OtherShares | undefined;

  constructor(
    private readonly game: LiveGame,
    private readonly parts: GameParts,
  ) {
    const { peers } = parts.store;
    this.others = peers && new OtherShares(peers, game.journal.log);
  }

  get spectators(): number {
    return this.shares().reduce((sum, share) => sum + share.spectators, this.game.channel.size);
  }

  get hasPlayer(): boolean {
    return this.game.player !== undefined || this.shares().some((share) => share.hasPlayer);
  }

  private get isOpen(): boolean {
    return !this.game.table.isQuiet && !this.game.table.isQuietByClass;
  }

  /** A second vote in one turn replaces the first. */
  vote(voter: Visitor, { key, turn }: Request<'vote'>): Refused | undefined {
    const { game } = this.game.table;
    const choices = game.ruleset.guide.commands
      .map((command) => command.key)
      .filter((choice) => choice !== QUIT_COMMAND.key);
    if (!this.isOpen) return QUIET;
    if (game.status !== 'playing') return refuse('game-over', 'This game is over.');
    if (!choices.includes(key.toLowerCase()))
      return refuse('unknown-key', `Vote for one of: ${choices.join(', ')}.`);
    if (turn !== undefined && turn !== game.turn)
      return refuse('too-late', 'The player has moved since.');
    (this.votes ??= new Map()).set(voter, key.toLowerCase());
    this.changed();
    return undefined;
  }

  /** Each spectator counts once in a batch, however fast they tap. */
  react(spectator: Visitor, reaction: Reaction): Refused | undefined {
    if (!this.isOpen) return QUIET;
    (this.reactions ??= new Map()).set(spectator, reaction);
    this.changed();
    return undefined;
  }

  left(visitor: Visitor): void {
    this.votes?.delete(visitor);
    this.changed();
  }

  /** Needs no message: a tally names its turn, so clients drop it by themselves. */
  turnPassed(): void {
    this.votes = undefined;
    this.told.votes = '{}';
  }

  changed(): void {
    this.batch.request(Math.max(GAP_MS, this.game.channel.size / MOST_WRITES_PER_MS));
  }

  receive(node: string, news: string): void {
    this.others?.receive(node, news);
    this.othersChanged();
  }

  async refresh(): Promise<void> {
    await this.others?.refresh(this.ownShare());
    this.othersChanged();
  }

  /** What a newcomer needs to know. Nothing, while there is nothing to say. */
  present(): Buffer[] {
    const { spectators, open } = this.told;
    return spectators === 0 && open && this.isOpen
      ? []
      : [frameOf({ ...this.news({}), spectators })];
  }

  private shares(): Share[] {
    return this.others?.all ?? [];
  }

  private ownShare(): Share {
    const { channel, player, table } = this.game;
    return {
      spectators: channel.size,
      hasPlayer: player !== undefined,
      turn: table.game.turn,
      votes: tally(this.votes),
    };
  }

  private othersChanged(): void {
    if (this.game.visitors.size > 0) this.changed();
    this.game.notifyObservers();
  }

  private announce(): void {
    const ownReactions = tally(this.reactions);
    this.reactions = undefined;
    this.others?.announce(this.ownShare(), ownReactions).catch(this.parts.explain);

    const news = this.news(sumOf([ownReactions, this.others?.takeReactions() ?? {}]));
    const { spectators, open } = news;
    const votes = JSON.stringify(news.votes);
    const isSame =
      spectators === this.told.spectators && open === this.told.open && votes === this.told.votes;
    if (!isSame || Object.keys(news.reactions).length > 0) this.game.tellWhoKeepsUp(frameOf(news));
    this.told = { spectators, open, votes };
  }

  private news(reactions: Tally): Message<'audience'> {
    const { spectators, isOpen: open } = this;
    const own = this.ownShare();
    const voting = open ? [own, ...this.shares()].filter((share) => share.turn === own.turn) : [];
    const votes = sumOf(voting.map((share) => share.votes));
    return {
      type: 'audience',
      game: this.game.id,
      spectators,
      open,
      turn: own.turn,
      votes,
      reactions,
    };
  }
}

function tally(choices: ReadonlyMap<Visitor, string> | undefined): Tally {
  const counts: Record<string, number> = {};
  for (const choice of choices?.values() ?? []) counts[choice] = (counts[choice] ?? 0) + 1;
  return counts;
}
