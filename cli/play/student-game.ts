import type { Client, GameSession, PlayedGame, WatchedGame } from '@mazecast/client';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { RefusedKey } from './game-handle.js';
import { RemotePlayerGame } from './remote-game.js';

/** A student at a terminal, who follows the spotlight, votes in it and enters each new round as the page does. */
export class StudentGame extends RemotePlayerGame {
  private lit:
    { readonly id: string; game?: WatchedGame; vote?: { key: string; about: string } } | undefined;
  private enteredRound = 0;

  constructor(
    session: PlayedGame,
    private readonly client: Client,
  ) {
    super(session);
  }

  override get notice(): string | undefined {
    const { lit } = this;
    if (!lit || super.notice !== undefined) return super.notice;
    const vote =
      lit.game && lit.vote?.about === subjectOf(lit.game) ? ` You chose ${lit.vote.key}.` : '';
    return `Spotlight on ${this.session.latest('spotlight')?.name ?? ''}.${vote}`;
  }

  override get view(): GameView {
    return this.shown.latest('lecture')?.rewound ?? super.view;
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

  override async move(key: string): Promise<RefusedKey | undefined> {
    const { lit } = this;
    if (!lit) return super.move(key);
    const { game } = lit;
    if (!game) return undefined;
    const [{ steerer, question } = {}, about] = [game.latest('lecture'), subjectOf(game)];
    const steers = steerer && steerer.viewer === game.viewer && (!question || question.result);
    // It fails if the spotlight moves on meanwhile.
    const refusal = await (steers ? game.steer(key) : game.vote(key)).catch(() => true);
    if (!steers && !refusal) lit.vote = { key, about };
    return undefined;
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
    this.client.watch(lit.id, { follow: false, key: this.session.student }).then(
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

/** What a vote is about: it lasts until the turn or the question changes. */
function subjectOf(game: WatchedGame): string {
  return `${game.board.turn} ${game.latest('lecture')?.question?.number ?? 0}`;
}
