import type { Api, WatchedGame } from '@mazecast/client';
import { Rewind } from '@mazecast/client/rewind';
import {
  PLAYER,
  retellEvent,
  retellLastLine,
  withoutName,
} from '@mazecast/shared/engine/retelling';
import type { GameView } from '@mazecast/shared/engine/scene';
import { RemoteGame } from './remote-game.js';

/** The arrows arrive as these letters. */
const STEPS: Partial<Record<string, number>> = { a: -1, d: 1, w: -10, s: 10, l: Infinity };

/** Somebody else's game, in words about them. Its spectator can go back in it. */
export class RemoteWatchedGame extends RemoteGame<WatchedGame> {
  private lastRewind: Rewind | undefined;
  private changed = (): void => undefined;

  constructor(
    session: WatchedGame,
    private readonly api: Api,
  ) {
    super(session);
  }

  override get view(): GameView {
    const board =
      this.rewind.board ?? this.session.latest('lecture')?.rewound ?? this.session.board;
    const { name } = this.session.joined;
    const named = (text: string): string =>
      name === undefined ? withoutName(text) : text.replaceAll(PLAYER, () => name);
    const lastLine = this.rewind.caption ?? named(retellLastLine(board));
    return {
      ...board,
      events: board.events.map((event) =>
        event.rule === undefined ? { ...event, text: named(retellEvent(event)) } : event,
      ),
      info: [...board.info.slice(0, -1), lastLine],
    };
  }

  override get notice(): string | undefined {
    if (!this.isLive) return this.rewind.failure?.message ?? super.notice;
    const hasLeft =
      this.session.board.status === 'playing' &&
      this.session.latest('audience')?.hasPlayer === false;
    return super.notice ?? (hasLeft ? 'The player has left, and may come back.' : undefined);
  }

  get help(): string {
    if (!this.isLive)
      return 'Left or up goes back, right or down on. 0 to 9 jump. l is live. q leaves.';
    return this.session.board.status === 'playing'
      ? 'You are watching. q leaves. The left arrow rewinds.'
      : 'Waiting for the next game. q leaves. The left arrow rewinds.';
  }

  press(key: string): void {
    const turns = STEPS[key];
    if (turns) this.rewind.step(turns);
    if (/^\d$/.test(key))
      this.rewind.seek(Math.floor((this.session.board.turn * Number(key)) / 10));
  }

  override listen(changed: () => void, failed: (error: Error) => void): void {
    this.changed = changed;
    super.listen(changed, failed);
  }

  protected override get isLive(): boolean {
    return this.rewind.turn === undefined;
  }

  private get rewind(): Rewind {
    if (this.lastRewind?.gameId !== this.session.id)
      this.lastRewind = new Rewind(this.api, this.session, () => this.changed());
    return this.lastRewind;
  }
}
