import { MazecastError, type GameSession, type PlayedGame } from '@mazecast/client';
import type { WaitOptions } from '@mazecast/client/errors';
import type { Guide } from '@mazecast/shared/engine/guide';
import type { GameView } from '@mazecast/shared/engine/scene';
import { percent } from '@mazecast/shared/odds/chance';
import type { GameHandle, GameTerms, PlayerHandle, RefusedKey } from './game-handle.js';
import { lectureLines } from './lecture-lines.js';

/** A game on a server. */
export class RemoteGame<Joined extends GameSession = GameSession> implements GameHandle {
  constructor(protected readonly session: Joined) {}

  get guide(): Guide {
    return this.shown.joined.guide;
  }

  get view(): GameView {
    return this.shown.board;
  }

  get heading(): string[] {
    const { guide, level, name, link, cast } = this.shown.joined;
    const audience = this.shown.latest('audience');
    const votes =
      audience?.turn === this.view.turn
        ? Object.entries(audience.votes).map(([key, count]) => `  ${key}: ${count}`)
        : [];
    const chance = this.isLive ? (this.shown.latest('odds')?.chance ?? null) : null;
    const odds = chance === null ? '' : `   best chance ${percent(chance)}`;
    const state =
      this.session.state === 'connected'
        ? `${audience?.hall?.students ?? audience?.spectators ?? 0} watching${odds}${votes.join('')}`
        : 'Reconnecting...';
    const announcement = this.session.latest('class')?.announcement?.text;
    const reply = this.session.latest('standing')?.reply?.text;
    const steered = this.shown.board.steered ? ' (steered by others)' : '';
    return [
      `${guide.title}: ${level}${name === undefined ? '' : `, played by ${name}`}${cast ? " (a student's program)" : ''}${steered}`,
      `${link}   ${state}`,
      ...(announcement ? [`Instructor: ${announcement}`] : []),
      ...(reply ? [`Instructor, to you: ${reply}`] : []),
      ...lectureLines(this.shown),
    ];
  }

  get notice(): string | undefined {
    if (this.session.state === 'reconnecting') return 'The connection is lost. Reconnecting...';
    if (this.shown.isBehind) return 'The connection is slow, so this board is not live.';
    if (!this.session.latest('paused')?.paused || this.session.board.status !== 'playing')
      return undefined;
    // The heading says why a lecture holds its player.
    const isHeld =
      this.session.latest('lecture')?.lit && this.session.latest('class')?.paused === false;
    return isHeld ? 'Wait for the instructor.' : 'The instructor has paused the class.';
  }

  protected get isLive(): boolean {
    return true;
  }

  protected get shown(): GameSession {
    return this.session;
  }

  listen(changed: () => void, failed: (error: Error) => void): void {
    this.session.onAny(() => (this.session.failure ? failed(this.session.failure) : changed()));
  }
}

export class RemotePlayerGame extends RemoteGame<PlayedGame> implements PlayerHandle {
  /** By default it waits for ever: a person can see that the connection is down, and leave with Ctrl-C. */
  constructor(
    session: PlayedGame,
    private readonly waiting: WaitOptions = { timeoutMs: Infinity },
  ) {
    super(session);
  }

  get terms(): GameTerms {
    const { ruleset, options } = this.session.joined;
    return { ruleset, options };
  }

  async move(key: string): Promise<RefusedKey | undefined> {
    const answer = await this.session.move(key, this.waiting);
    return answer.type === 'error' ? { code: answer.code, message: answer.message } : undefined;
  }

  async again(): Promise<string | undefined> {
    try {
      await this.session.again(this.waiting);
      return undefined;
    } catch (error) {
      if (error instanceof MazecastError) return error.message;
      throw error;
    }
  }
}
