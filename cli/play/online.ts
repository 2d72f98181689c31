import { MazecastError } from '@mazecast/client';
import type { GameSession, PlayedGame } from '@mazecast/client';
import type { GameView } from '@mazecast/shared/engine/game';
import type { Guide } from '@mazecast/shared/engine/ruleset';
import { percent } from '@mazecast/shared/odds/model';
import type { PlayerSitting, Sitting } from './sitting.js';

/** A person can see that the connection is down, and can leave with Ctrl-C. */
const PATIENTLY = { timeoutMs: Infinity };

export class OnlineSitting<Game extends GameSession = GameSession> implements Sitting {
  constructor(protected readonly game: Game) {}

  get guide(): Guide {
    return this.shown.joined.guide;
  }

  get view(): GameView {
    return this.shown.board;
  }

  get heading(): string[] {
    const { guide, level, name, link } = this.shown.joined;
    const audience = this.shown.latest('audience');
    const votes =
      audience?.turn === this.view.turn
        ? Object.entries(audience.votes).map(([key, count]) => `  ${key}: ${count}`)
        : [];
    const chance = this.shown.latest('odds')?.chance ?? null;
    const odds = chance === null ? '' : `   best chance ${percent(chance)}`;
    const state =
      this.game.state === 'connected'
        ? `${audience?.spectators ?? 0} watching${odds}${votes.join('')}`
        : 'Reconnecting...';
    const announcement = this.game.latest('class')?.announcement?.text;
    return [
      `${guide.title}: ${level}${name === undefined ? '' : `, played by ${name}`}`,
      `${link}   ${state}`,
      ...(announcement ? [`Instructor: ${announcement}`] : []),
    ];
  }

  get notice(): string | undefined {
    if (this.game.state === 'reconnecting') return 'The connection is lost. Reconnecting...';
    return this.game.latest('paused')?.paused && this.game.board.status === 'playing'
      ? 'The instructor has paused the class.'
      : undefined;
  }

  protected get shown(): GameSession {
    return this.game;
  }

  listen(changed: () => void, failed: (error: Error) => void): void {
    this.game.onAny(() => (this.game.failure ? failed(this.game.failure) : changed()));
  }
}

export class OnlinePlayerSitting extends OnlineSitting<PlayedGame> implements PlayerSitting {
  async move(key: string): Promise<string | undefined> {
    const answer = await this.game.move(key, PATIENTLY);
    return answer.type === 'error' ? answer.message : undefined;
  }

  async again(): Promise<string | undefined> {
    try {
      await this.game.again(PATIENTLY);
      return undefined;
    } catch (error) {
      if (error instanceof MazecastError) return error.message;
      throw error;
    }
  }
}
