import { refuse } from '../../shared/engine/result.js';
import { QUIT_COMMAND } from '../../shared/engine/ruleset.js';
import type { Request } from '../../shared/protocol/client-messages.js';
import type { Reaction } from '../../shared/protocol/constants.js';
import type { Message } from '../../shared/protocol/server-messages.js';
import { Batch } from '../batch.js';
import type { Refused } from '../failures.js';
import { frameOf } from '../socket/outlet.js';
import type { LiveGame, Visitor } from './live-game.js';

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

  constructor(private readonly game: LiveGame) {}

  get spectators(): number {
    return this.game.channel.size;
  }

  get hasPlayer(): boolean {
    return this.game.player !== undefined;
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
    this.batch.request(Math.max(GAP_MS, this.spectators / MOST_WRITES_PER_MS));
  }

  /** What a newcomer needs to know. Nothing, while there is nothing to say. */
  present(): Buffer[] {
    const { spectators, open } = this.told;
    return spectators === 0 && open && this.isOpen
      ? []
      : [frameOf({ ...this.news(), spectators, reactions: {} })];
  }

  private announce(): void {
    const news = this.news();
    const { spectators, open } = news;
    const votes = JSON.stringify(news.votes);
    const isSame =
      spectators === this.told.spectators && open === this.told.open && votes === this.told.votes;
    if (!isSame || this.reactions) this.game.tellWhoKeepsUp(frameOf(news));
    this.told = { spectators, open, votes };
    this.reactions = undefined;
  }

  private news(): Message<'audience'> {
    const { spectators, isOpen: open } = this;
    const { id, table } = this.game;
    return {
      type: 'audience',
      game: id,
      spectators,
      open,
      turn: table.game.turn,
      votes: tally(open ? this.votes : undefined),
      reactions: tally(this.reactions),
    };
  }
}

function tally(choices: ReadonlyMap<Visitor, string> | undefined): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const choice of choices?.values() ?? []) counts[choice] = (counts[choice] ?? 0) + 1;
  return counts;
}
