import type { Client, GameSession, PlayedGame, WatchedGame } from '@mazecast/client';
import { OnlinePlayerSitting } from './online.js';

/** A student at a terminal, who follows the spotlight and enters each new round as the page does. */
export class StudentSitting extends OnlinePlayerSitting {
  private lit: { readonly id: string; game?: WatchedGame } | undefined;
  private enteredRound = 0;

  constructor(
    game: PlayedGame,
    private readonly client: Client,
  ) {
    super(game);
  }

  override get notice(): string | undefined {
    return (
      super.notice ?? (this.lit && `Spotlight on ${this.game.latest('spotlight')?.name ?? ''}.`)
    );
  }

  protected override get shown(): GameSession {
    return this.lit?.game ?? this.game;
  }

  override listen(changed: () => void, failed: (error: Error) => void): void {
    const follow = (): void => {
      this.followSpotlight(changed);
      this.enterRound();
    };
    this.game.onAny(follow);
    super.listen(changed, failed);
    follow();
  }

  override move(key: string): Promise<string | undefined> {
    return this.lit ? Promise.resolve(undefined) : super.move(key);
  }

  override again(): Promise<string | undefined> {
    return this.lit ? Promise.resolve(undefined) : super.again();
  }

  private followSpotlight(changed: () => void): void {
    const wanted = this.game.latest('spotlight')?.game ?? undefined;
    const id = wanted === this.game.joined.game ? undefined : wanted;
    if (id === this.lit?.id) return;
    const before = this.lit?.game;
    const lit: typeof this.lit = (this.lit = id === undefined ? undefined : { id });
    before?.close();
    if (!lit) return;
    this.client.watch(lit.id, { follow: false }).then(
      (game) => {
        if (this.lit !== lit) return game.close();
        lit.game = game;
        game.onAny(changed);
        changed();
      },
      // The spotlight has moved on already, and its next notice is on the way.
      () => undefined,
    );
  }

  private enterRound(): void {
    const round = this.game.latest('class')?.round;
    if (
      !round?.open ||
      [this.enteredRound, this.game.joined.round].includes(round.number) ||
      this.game.board.status === 'playing'
    )
      return;
    this.enteredRound = round.number;
    void super.again();
  }
}
