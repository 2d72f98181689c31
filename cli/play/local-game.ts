import { newSecret } from '@mazecast/server/basics/secrets';
import { guideOf, playKey, viewGame } from '@mazecast/shared/engine/game';
import type { Guide } from '@mazecast/shared/engine/guide';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { startOnCheckedLevel } from '@mazecast/shared/games/playing';
import type { GameSettings, ListedGame } from '@mazecast/shared/games/playing';
import { orFail } from '../failure.js';
import type { GameTerms, PlayerHandle, RefusedKey } from './game-handle.js';

/** A game that runs in this process. */
export class LocalGame implements PlayerHandle {
  readonly notice = undefined;
  view: GameView;
  private game: ListedGame;

  constructor(
    private readonly gameSet: GameSet,
    private readonly level: Level,
    private readonly settings: Partial<GameSettings>,
  ) {
    this.game = this.start();
    this.view = viewGame(this.game);
  }

  get guide(): Guide {
    return guideOf(this.game);
  }

  get terms(): GameTerms {
    return { ruleset: this.game.ruleset.id, options: this.game.options };
  }

  get heading(): string[] {
    return [`${this.guide.title}: ${this.level.name}`];
  }

  listen(): void {
    // Nothing changes a local game from outside.
  }

  move(key: string): Promise<RefusedKey | undefined> {
    const played = playKey(this.game, key);
    if (played.ok) this.show(played.value);
    return Promise.resolve(played.ok ? undefined : { code: played.code, message: played.message });
  }

  again(): Promise<undefined> {
    this.show(this.start());
    return Promise.resolve(undefined);
  }

  private show(game: ListedGame): void {
    this.game = game;
    this.view = viewGame(game);
  }

  private start(): ListedGame {
    const seed = this.settings.seed ?? newSecret();
    return orFail(startOnCheckedLevel(this.gameSet, this.level, { ...this.settings, seed }));
  }
}
