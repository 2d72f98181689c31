import { isDeepStrictEqual } from 'node:util';
import { refuse } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { INSTRUCTOR, type Reaction } from '@mazecast/shared/protocol/constants';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { Batch } from '../basics/batch.js';
import type { Explain, Refused } from '../basics/failures.js';
import type { HostGame } from './host-game.js';
import { choicesIn } from './lecture/lecture-state.js';
import type { Connection } from './publishing.js';
import { sumOf, type NodeAudience, type RemoteAudience, type Tally } from './remote-audience.js';

const GAP_MS = 250;
/** News of the audience goes to all of it, so a large one hears less often. */
const MOST_WRITES_PER_MS = 4;
const QUIET = refuse('audience-off', 'Votes and reactions are turned off in this game.');

/** Counts a game's spectators, their votes and their reactions, and tells everyone in batches. */
export class Audience {
  private readonly batch = new Batch(() => this.announce());
  /** For spectators who have shown a key or a token of the game's class: a student's id, or the instructor. */
  private viewers: Map<Connection, string> | undefined;
  private votes: Map<Connection, string> | undefined;
  private reactions: Map<Connection, Reaction> | undefined;
  /** The last news that was sent, without its reactions, which are never repeated. */
  private told = { spectators: 0, hasPlayer: true, open: true, votes: '{}', hall: '' };
  /** It goes with all later news, since a slow spectator gets only the newest. */
  private newName: string | undefined;

  constructor(
    private readonly live: HostGame,
    private readonly remote: RemoteAudience | undefined,
    private readonly explain: Explain,
  ) {}

  get spectators(): number {
    return this.elsewhere().reduce(
      (sum, node) => sum + node.spectators,
      this.live.spectators.subscribers,
    );
  }

  get hasPlayer(): boolean {
    return this.live.player !== undefined || this.elsewhere().some((node) => node.hasPlayer);
  }

  /** In the spotlight, the player has no say. */
  private get isOpen(): boolean {
    const { isQuiet, isQuietByClass, lecture } = this.live.state;
    return !isQuietByClass && (!isQuiet || lecture !== undefined);
  }

  viewerOf(connection: Connection): string | undefined {
    return this.viewers?.get(connection);
  }

  setViewer(connection: Connection, viewer: string | undefined): void {
    if (viewer === this.viewerOf(connection)) return;
    if (viewer === undefined) this.viewers?.delete(connection);
    else (this.viewers ??= new Map()).set(connection, viewer);
    this.changed();
  }

  /** A second vote in one turn replaces the first. */
  vote(voter: Connection, { key, turn }: Request<'vote'>): Refused | undefined {
    const { game, lecture } = this.live.state;
    if (!this.isOpen) return QUIET;
    if (game.status !== 'playing') return refuse('game-over', 'This game is over.');
    if (turn !== undefined && turn !== game.turn)
      return refuse('too-late', 'The player has moved since.');
    if (lecture && !choicesIn(game).includes(key))
      return refuse('blocked', 'The rules refuse that move.');
    (this.votes ??= new Map()).set(voter, key);
    this.changed();
    return undefined;
  }

  /** Each spectator counts once in a batch, however fast they tap. */
  react(spectator: Connection, reaction: Reaction): Refused | undefined {
    if (!this.isOpen) return QUIET;
    (this.reactions ??= new Map()).set(spectator, reaction);
    this.changed();
    return undefined;
  }

  left(connection: Connection): void {
    this.votes?.delete(connection);
    this.viewers?.delete(connection);
    this.changed();
  }

  /** Sends nothing: each tally names its turn, so clients drop an old one by themselves. */
  turnPassed(): void {
    this.votes = undefined;
    this.told.votes = '{}';
  }

  /** Votes from before a question would give its tally away. */
  lectureChanged(): void {
    if (this.live.state.lecture?.question) this.votes = undefined;
    this.changed();
  }

  renamed(): void {
    this.newName = this.live.state.name;
    this.tell(this.news({}));
  }

  changed(): void {
    this.batch.request(Math.max(GAP_MS, this.live.spectators.subscribers / MOST_WRITES_PER_MS));
  }

  receive(node: string, news: string): void {
    this.remote?.receive(node, news);
    this.remoteChanged();
  }

  async refresh(): Promise<void> {
    await this.remote?.refresh(this.here());
    this.remoteChanged();
  }

  /** What a newcomer needs to know. Nothing, while there is nothing to say. */
  snapshot(): Message<'audience'>[] {
    const { spectators, open } = this.told;
    return spectators === 0 && open && this.isOpen ? [] : [{ ...this.news({}), spectators }];
  }

  private elsewhere(): NodeAudience[] {
    return this.remote?.all ?? [];
  }

  private here(): NodeAudience {
    const { spectators, player, state } = this.live;
    return {
      spectators: spectators.subscribers,
      hasPlayer: player !== undefined,
      students: state.lecture && [...(this.viewers?.values() ?? [])],
      turn: state.game.turn,
      votes: tally(this.votes),
    };
  }

  private remoteChanged(): void {
    if (this.live.player || this.live.spectators.subscribers > 0) this.changed();
    this.live.notifyObservers();
  }

  private announce(): void {
    const ownReactions = tally(this.reactions);
    this.reactions = undefined;
    this.remote?.announce(this.here(), ownReactions).catch(this.explain);

    const news = this.news(sumOf([ownReactions, this.remote?.takeReactions() ?? {}]));
    const { spectators, open } = news;
    // Only spectators need to hear that the player has come or gone.
    const hasPlayer = spectators === 0 || this.hasPlayer;
    const [votes, hall] = [JSON.stringify(news.votes), news.hall ? JSON.stringify(news.hall) : ''];
    const told = { spectators, hasPlayer, open, votes, hall };
    if (!isDeepStrictEqual(told, this.told) || Object.keys(news.reactions).length > 0)
      this.tell(news);
    this.told = told;
  }

  /** A player who is behind goes without, since the next such message makes up for it. */
  private tell(news: Message<'audience'>): void {
    const { player, spectators } = this.live;
    if (player?.connection.isBehind === false) player.connection.send(news);
    spectators.publish(news);
  }

  private news(reactions: Tally): Message<'audience'> {
    const { spectators, hasPlayer, isOpen: open } = this;
    const own = this.here();
    const [nodes, { lecture }] = [[own, ...this.elsewhere()], this.live.state];
    const voting = open && !lecture?.question ? nodes.filter(({ turn }) => turn === own.turn) : [];
    const votes = sumOf(voting.map((node) => node.votes));
    return {
      type: 'audience',
      game: this.live.id,
      spectators,
      hasPlayer,
      ...(this.newName !== undefined && { name: this.newName }),
      open,
      turn: own.turn,
      votes,
      reactions,
      ...(lecture && { hall: this.hallOn(nodes) }),
    };
  }

  /** A student whose phone has dropped out since they answered still counts, or the answers could outnumber the hall. */
  private hallOn(nodes: readonly NodeAudience[]): Message<'audience'>['hall'] {
    const { question, steerer } = this.live.state.lecture ?? {};
    const students = new Set(nodes.flatMap((node) => node.students ?? []));
    const isSteererAway = steerer && !students.has(steerer.viewer);
    for (const student of question?.answers.keys() ?? []) students.add(student);
    students.delete(INSTRUCTOR);
    const answers = question?.answers.size ?? 0;
    return { students: students.size, question: question?.number, answers, isSteererAway };
  }
}

function tally(choices: ReadonlyMap<Connection, string> | undefined): Tally {
  const counts: Record<string, number> = {};
  for (const choice of choices?.values() ?? []) counts[choice] = (counts[choice] ?? 0) + 1;
  return counts;
}
