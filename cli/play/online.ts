import { MazecastError } from '../../client/sdk/index.js';
import type { GameSession, PlayedGame } from '../../client/sdk/index.js';
import type { GameView } from '../../shared/engine/game.js';
import type { Guide } from '../../shared/engine/ruleset.js';
import type { PlayerSitting, Sitting } from './sitting.js';

/** A person can see that the connection is down, and can leave with Ctrl-C. */
const PATIENTLY = { timeoutMs: Infinity };

export class OnlineSitting<Game extends GameSession = GameSession> implements Sitting {
  constructor(protected readonly game: Game) {}

  get guide(): Guide {
    return this.game.joined.guide;
  }

  get view(): GameView {
    return this.game.board;
  }

  get heading(): string[] {
    const { guide, level, name, link } = this.game.joined;
    const spectators = this.game.latest('audience')?.spectators ?? 0;
    const state = this.game.state === 'connected' ? `${spectators} watching` : 'Reconnecting...';
    return [
      `${guide.title}: ${level}${name === undefined ? '' : `, played by ${name}`}`,
      `${link}   ${state}`,
    ];
  }

  get notice(): string | undefined {
    return this.game.state === 'reconnecting'
      ? 'The connection is lost. Reconnecting...'
      : undefined;
  }

  listen(changed: () => void, failed: (error: Error) => void): void {
    this.game.onAny(() => (this.game.failure ? failed(this.game.failure) : changed()));
  }
}

export class OnlinePlayerSitting extends OnlineSitting<PlayedGame> implements PlayerSitting {
  async move(key: string): Promise<string | undefined> {
    // A whole line of piped text is no key, and could be too long to send.
    const answer = await this.game.move(key.slice(0, 16), PATIENTLY);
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
