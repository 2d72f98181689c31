import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn } from '@mazecast/shared/games/options';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import type { CastTurn } from '@mazecast/shared/referee/cast-judge';
import type { Caller } from '../../basics/caller.js';
import type { Explain, Refused } from '../../basics/failures.js';
import { waitForThread } from '../../basics/main-thread.js';
import { newSecret } from '../../basics/secrets.js';
import { planCast } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import { Player } from '../../games/player.js';
import type { Connection } from '../../games/publishing.js';
import { editionsIn } from '../course.js';
import { applyClassSettings } from '../lecture/apply-class-settings.js';
import type { LiveClass } from '../live-class.js';
import type { Attempts } from '../roster/attempts.js';
import { enrolByToken } from '../roster/names.js';
import { TRACKS } from '../roster/tracks.js';

export interface CastParts {
  readonly gameSet: GameSet;
  readonly games: Games;
  readonly attempts: Attempts;
  readonly explain: Explain;
}

type News = Pick<Message<'terminal'>, 'game' | 'spectators' | 'message'>;

/** Takes the seat of a student's cast, and plays into it the turns of their hand-in's program. */
export class TerminalCast {
  private readonly steps = new TaskQueue();
  private seated: { readonly player: Player; readonly leave: () => void } | undefined;
  /** Its token is the student's. It pays like their connection, and outlasts it. */
  constructor(
    private readonly parts: CastParts,
    private readonly liveClass: LiveClass,
    private readonly caller: Caller & { readonly credential: string },
    private readonly tell: (news: News) => void,
  ) {}

  begin(level: Level): void {
    const { gameSet, games, attempts } = this.parts;
    const { liveClass, caller } = this;
    this.inTurn(async () => {
      this.leave();
      const choices = choicesIn(gameSet, {}, editionsIn(gameSet, liveClass.state)[level.ruleset]);
      const ticket = await attempts.begin(liveClass, {
        track: TRACKS.cast,
        caller,
        parentSecret: newSecret(),
        enrol: (state) => enrolByToken(state, caller.credential, undefined),
        ownPlan: () => Promise.resolve(planCast(gameSet, { level, isPublic: false, choices }, {})),
        hasOwnSeed: false,
      });
      if (!ticket.ok) return this.giveUp(ticket);
      await games.use(ticket.value.gameId, async (live) => {
        if (!live) return;
        await applyClassSettings(games, liveClass.state, live);
        const player = new Player(this.connection(), live, live.state.seat);
        const unfollow = games.follow(live);
        const leave = (): void => {
          player.leave();
          unfollow();
        };
        this.seated = { player, leave };
        this.tell({ game: live.id, spectators: 0, message: undefined });
        player.enter();
      });
    });
  }

  send(turn: CastTurn): void {
    this.inTurn(async () => {
      const { player } = this.seated ?? {};
      if (player?.live.isPlaying) await player.play([{ request: { ...turn, type: 'cast' } }]);
    });
  }

  /** Settles once every turn is stored. */
  end(): Promise<void> {
    this.send({ ending: 'stopped' });
    return this.steps.run(() => Promise.resolve(this.leave()));
  }

  private connection(): Connection {
    return {
      isBehind: false,
      send: (message) => {
        if (message.type === 'audience') this.tell({ spectators: message.spectators });
      },
      refuse: (why) => this.giveUp(why),
      dismiss: (why) => this.giveUp(why),
    };
  }

  private giveUp({ message }: Refused): void {
    this.leave();
    this.tell({ game: undefined, message: `The program runs on, but is not cast. ${message}` });
  }

  private leave(): void {
    const { seated } = this;
    this.seated = undefined;
    seated?.leave();
  }

  private inTurn(step: () => Promise<void>): void {
    this.steps
      .run(() => waitForThread(this.caller.account).then(step))
      .catch((error: unknown) => this.giveUp(this.parts.explain(error)));
  }
}
