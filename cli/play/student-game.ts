import type { Client, GameSession, PlayedGame, WatchedGame } from '@mazecast/client';
import type { RefusedKey } from './game-handle.js';
import { RemotePlayerGame } from './remote-game.js';

/** A student at a terminal, who follows the spotlight and enters each new round as the page does. */
export class StudentGame extends RemotePlayerGame {
  private lit: { readonly id: string; game?: WatchedGame } | undefined;
  private enteredRound = 0;

  constructor(
    session: PlayedGame,
    private readonly client: Client,
  ) {
    super(session);
  }

  override get notice(): string | undefined {
    return (
      super.notice ?? (this.lit && `Spotlight on ${this.session.latest('spotlight')?.name ?? ''}.`)
    );
  }

  protected override get shown(): GameSession {
    return this.lit?.game ?? this.session;
  }

  override listen(changed: () => void, failed: (error: Error) => void): void {
    const follow = (): void => {
      this.followSpotlight(changed);
      this.enterRound();
    };
    this.session.onAny(follow);
    super.listen(changed, failed);
    follow();
  }

  override move(key: string): Promise<RefusedKey | undefined> {
    return this.lit ? Promise.resolve(undefined) : super.move(key);
  }

  override again(): Promise<string | undefined> {
    return this.lit ? Promise.resolve(undefined) : super.again();
  }

  private followSpotlight(changed: () => void): void {
    const wanted = this.session.latest('spotlight')?.game ?? undefined;
    const id = wanted === this.session.joined.game ? undefined : wanted;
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
    const round = this.session.latest('class')?.round;
    if (
      !round?.open ||
      [this.enteredRound, this.session.joined.round].includes(round.number) ||
      this.session.board.status === 'playing'
    )
      return;
    this.enteredRound = round.number;
    void super.again();
  }
}
