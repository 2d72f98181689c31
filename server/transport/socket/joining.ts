import { accept } from '@mazecast/shared/basics/result';
import { REFEREES } from '@mazecast/shared/games/referees';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Answer } from '../../basics/failures.js';
import { waitForThread } from '../../basics/main-thread.js';
import type { Access } from '../../classes/access.js';
import type { Classes } from '../../classes/classes.js';
import type { ClassRole } from '../../classes/host-class.js';
import type { LiveClass } from '../../classes/live-class.js';
import type { Ticket } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import { TAKEN_OVER } from '../../games/live-game.js';
import type { LiveGame } from '../../games/live-game.js';
import { Player, takeSeat } from '../../games/player.js';
import type { PlayerParts } from '../../games/player.js';
import type { Connection, Topic } from '../../games/publishing.js';
import { GUIDES } from '../../levels/catalog.js';
import type { Addresses } from '../addresses.js';
import type { BroadcastScheduler } from './broadcast-scheduler.js';
import { Channel } from './channel.js';
import type { Subscription } from './channel.js';
import type { Role } from './roles.js';
import type { SocketConnection } from './socket-connection.js';

interface Parts {
  readonly addresses: Addresses;
  readonly access: Access;
  readonly games: Games;
  readonly classes: Classes;
  readonly scheduler: BroadcastScheduler;
  readonly playerParts: PlayerParts;
}

const RULES = Object.fromEntries(
  REFEREES.map(({ ruleset, rules }) => [
    ruleset.id,
    rules.map(({ id, demand }) => ({ id, demand })),
  ]),
);

export const DONE = accept(undefined);

/** Gives a connection its role: checks that it may have it, sends `joined`, and subscribes it. */
export class Joining {
  constructor(private readonly parts: Parts) {}

  /** `isNew` is for a ticket that the client has not seen yet. */
  async asPlayer(
    connection: SocketConnection,
    ticket: Ticket,
    { isNew = false } = {},
  ): Promise<Answer<undefined>> {
    const { token, studentToken } = ticket;
    await this.waitToSendBoard(connection, ticket.gameId);
    return this.parts.access.asPlayer(connection.account, ticket, async (live, liveClass) => {
      const seat = await seatFor(connection, live, ticket.seat);
      if (seat < live.state.seat)
        return isNew ? greetTooLate(connection, live, ticket, seat) : TAKEN_OVER;
      if (!connection.writer.isOpen) return DONE;
      // A player who reconnects keeps their seat, and their last socket may still look open.
      if (live.player?.connection !== connection) live.player?.connection.dismiss(TAKEN_OVER);
      connection.studentToken = studentToken ?? connection.studentToken;

      const player = new Player(connection, live, seat, this.parts.playerParts);
      connection.enter(joinedAsPlayer(connection, live, ticket, seat), () =>
        this.playerRole(connection, player, token, liveClass),
      );
      return DONE;
    });
  }

  async asSpectator(
    connection: SocketConnection,
    request: Request<'watch'>,
  ): Promise<Answer<undefined>> {
    await this.waitToSendBoard(connection, request.game);
    const credential = request.key ?? connection.studentToken;
    const caller = { account: connection.account, credential };
    return this.parts.access.withVisibleGame(caller, request.game, (live, liveClass) => {
      connection.enter({ ...joinedGame(connection, live), role: 'spectator' }, () =>
        this.spectatorRole(connection, live, liveClass, credential),
      );
      return DONE;
    });
  }

  asInstructor(
    connection: SocketConnection,
    { class: code, key: credential }: Request<'monitor'>,
  ): Promise<Answer<undefined>> {
    const caller = { account: connection.account, credential };
    return this.parts.access.asInstructor(caller, code, async (liveClass) => {
      // The wall is filled first, so that every board follows `joined` at once.
      const stopFilling = liveClass.wall.watch();
      connection.webSocket.once('close', stopFilling);
      try {
        await liveClass.wall.update();
        const { name } = liveClass.state;
        const link = `${connection.shareUrl}/join/${code}`;
        const others = this.parts.addresses.otherUrls(new URL(connection.shareUrl).host);
        connection.enter(
          {
            type: 'joined',
            role: 'instructor',
            class: code,
            name,
            link,
            otherLinks: others.map((url) => `${url}/join/${code}`),
            guides: GUIDES,
            rules: RULES,
          },
          () => this.instructorRole(connection, liveClass),
        );
        return DONE;
      } finally {
        connection.webSocket.off('close', stopFilling);
        stopFilling();
      }
    });
  }

  /** Before the permission is checked, so that nothing can change between the check and the joining. */
  private waitToSendBoard({ account }: SocketConnection, gameId: string): Promise<void> {
    return waitForThread(account, this.parts.games.boardCostOf(gameId));
  }

  private playerRole(
    connection: SocketConnection,
    player: Player,
    token: string,
    liveClass: LiveClass | undefined,
  ): Role {
    const { live } = player;
    const unfollow = this.parts.games.follow(live);
    player.enter();
    const subscription = liveClass && this.subscribe(connection, liveClass.students);
    const leaveClass =
      liveClass && this.enterClass(connection, liveClass, { kind: 'student', live });
    const leave = (): void => {
      player.leave();
      leaveClass?.();
      unfollow();
    };
    return { kind: 'player', player, token, subscription, leave };
  }

  /** It gets none of the class's news, since a stranger with a game's link must not learn the class's code. */
  private spectatorRole(
    connection: SocketConnection,
    live: LiveGame,
    liveClass: LiveClass | undefined,
    credential: string | undefined,
  ): Role {
    const unfollow = this.parts.games.follow(live);
    const subscription = this.subscribe(connection, live.spectators);
    live.enter(connection);
    const leaveClass =
      liveClass && this.enterClass(connection, liveClass, { kind: 'spectator', live, credential });
    const leave = (): void => {
      live.leave(connection);
      leaveClass?.();
      unfollow();
    };
    return { kind: 'spectator', live, subscription, leave };
  }

  private instructorRole(connection: SocketConnection, liveClass: LiveClass): Role {
    const subscription = this.subscribe(connection, liveClass.instructors);
    const leaveClass = this.enterClass(connection, liveClass, { kind: 'instructor' });
    const stopWatching = liveClass.wall.watch();
    const leave = (): void => {
      leaveClass();
      stopWatching();
    };
    return { kind: 'instructor', subscription, leave };
  }

  private subscribe({ writer }: SocketConnection, topic: Topic): Subscription {
    return Channel.of(topic, this.parts.scheduler).subscribe(writer);
  }

  /** Returns the function that leaves again. */
  private enterClass(connection: Connection, liveClass: LiveClass, role: ClassRole): () => void {
    liveClass.enter(connection, role);
    const unfollow = this.parts.classes.follow(liveClass);
    return () => {
      liveClass.leave(connection);
      unfollow();
    };
  }
}

/**
 * A client that reconnects names its old seat, and keeps it, so that it displaces no newer player. One
 * that names none takes the game over with a new seat, unless this connection is playing it already.
 */
async function seatFor(
  { role }: SocketConnection,
  live: LiveGame,
  claimed: number | undefined,
): Promise<number> {
  if (claimed !== undefined && claimed <= live.state.seat) return claimed;
  return role?.kind === 'player' && role.player.live === live ? role.player.seat : takeSeat(live);
}

/** A repeat of this request has overtaken it. It is answered as if it had come just before. */
function greetTooLate(connection: SocketConnection, live: LiveGame, ticket: Ticket, seat: number) {
  connection.flush();
  connection.leave();
  connection.send(joinedAsPlayer(connection, live, ticket, seat));
  connection.send(live.board());
  connection.dismiss(TAKEN_OVER);
  return DONE;
}

function joinedAsPlayer(
  connection: SocketConnection,
  live: LiveGame,
  { token, studentToken }: Ticket,
  seat: number,
) {
  const { class: member } = live.state.created;
  const inClass = member && { class: member.code, round: member.round, student: studentToken };
  return { ...joinedGame(connection, live), role: 'player', token, seat, ...inClass } as const;
}

function joinedGame({ shareUrl }: SocketConnection, live: LiveGame) {
  const { game, seq } = live.state;
  return { type: 'joined', ...live.facts(shareUrl), seq, guide: game.ruleset.guide } as const;
}
