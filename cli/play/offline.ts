import { newSecret } from '@mazecast/server/basics/secrets';
import { playKey, startGame, viewGame } from '@mazecast/shared/engine/game';
import type { Game, GameSettings, GameView } from '@mazecast/shared/engine/game';
import type { Level } from '@mazecast/shared/engine/level';
import type { Guide } from '@mazecast/shared/engine/ruleset';
import { orFail } from '../failure.js';
import type { PlayerSitting } from './sitting.js';

export class OfflineSitting implements PlayerSitting {
  readonly notice = undefined;
  private game: Game;

  constructor(
    private readonly level: Level,
    private readonly settings: Partial<GameSettings>,
  ) {
    this.game = this.start();
  }

  get guide(): Guide {
    return this.game.ruleset.guide;
  }

  get view(): GameView {
    return viewGame(this.game);
  }

  get heading(): string[] {
    return [`${this.guide.title}: ${this.level.name}`];
  }

  listen(): void {
    // Offline, nothing changes by itself.
  }

  move(key: string): Promise<string | undefined> {
    const played = playKey(this.game, key);
    if (played.ok) this.game = played.value;
    return Promise.resolve(played.ok ? undefined : played.message);
  }

  again(): Promise<undefined> {
    this.game = this.start();
    return Promise.resolve(undefined);
  }

  private start(): Game {
    return orFail(
      startGame(this.level, { ...this.settings, seed: this.settings.seed ?? newSecret() }),
    );
  }
}
