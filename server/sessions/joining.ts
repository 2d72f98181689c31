import { accept } from '@mazecast/shared/basics/result';
import { guideOf } from '@mazecast/shared/engine/game';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { demandsOf } from '@mazecast/shared/referee/rubric';
import type { Answer } from '../basics/failures.js';
import { costOfBytes, REQUEST_MS, waitForThread } from '../basics/main-thread.js';
import { BAD_KEY, type Access } from '../classes/access.js';
import type { Classes } from '../classes/classes.js';
import { courseIn } from '../classes/course.js';
import type { HandIns } from '../classes/hand-ins/hand-ins.js';
import { NOT_TAKEN } from '../classes/hand-ins/stored.js';
import type { Terminals } from '../classes/hand-ins/terminals.js';
import type { ClassRole } from '../classes/host-class.js';
import type { LiveClass } from '../classes/live-class.js';
import {
  findAssistant,
  identify,
  isStaff,
  NOT_ENROLLED,
  viewerOf,
} from '../classes/permissions.js';
import type { Student } from '../classes/state/class-state.js';
import type { ClassState } from '../classes/state/class-state.js';
import type { Ticket } from '../games/game-starter.js';
import type { Games } from '../games/games.js';
import { TAKEN_OVER, type LiveGame } from '../games/live-game.js';
import { Player, takeSeat } from '../games/player.js';
import type { Role } from './roles.js';
import type { Session } from './session.js';

interface Parts {
  readonly gameSet: GameSet;
  /** The server's addresses on its other networks. */
  readonly otherUrls: (host: string) => string[];
  readonly access: Access;
  readonly games: Games;
  readonly classes: Classes;
  readonly handIns: HandIns;
  readonly terminals: Terminals | undefined;
}

const rulesOf = ({ referees }: GameSet, state: ClassState) =>
  Object.fromEntries(
    referees.map((referee) => [
      referee.ruleset.id,
      demandsOf(referee.under(courseIn(state, referee).rules)),
    ]),
  );

export const DONE = accept(undefined);

/** Gives a session its role: checks that it may have it, sends `joined`, and subscribes it. */
export class Joining {
  constructor(private readonly parts: Parts) {}

  /** `isNew` is for a ticket that the client has not seen yet. */
  async asPlayer(
    session: Session,
    ticket: Ticket,
    { isNew = false } = {},
  ): Promise<Answer<undefined>> {
    const { token, studentToken } = ticket;
    await this.waitToSendBoard(session, ticket.gameId);
    return this.parts.access.asPlayer(session, ticket, async (live, liveClass) => {
      const seat = await seatFor(session, live, ticket.seat);
      if (seat < live.state.seat)
        return isNew ? greetTooLate(session, live, ticket, seat) : TAKEN_OVER;
      if (!session.wire.isOpen) return DONE;
      // A player who reconnects keeps their seat, and their last connection may still look open.
      if (live.player?.connection !== session) live.player?.connection.dismiss(TAKEN_OVER);
      session.studentToken = studentToken ?? session.studentToken;

      const player = new Player(session, live, seat);
      session.enter(joinedAsPlayer(session, live, ticket, seat), () =>
        this.playerRole(session, player, token, liveClass),
      );
      return DONE;
    });
  }

  async asSpectator(session: Session, request: Request<'watch'>): Promise<Answer<undefined>> {
    await this.waitToSendBoard(session, request.game);
    const credential = request.key ?? session.studentToken;
    const caller = { account: session.account, credential };
    return this.parts.access.withVisibleGame(caller, request.game, (live, liveClass) => {
      const viewer = liveClass && viewerOf(identify(liveClass.state, credential));
      session.enter({ ...joinedGame(session, live), role: 'spectator', viewer }, () =>
        this.spectatorRole(session, live, liveClass, credential),
      );
      return DONE;
    });
  }

  asWatcher(
    session: Session,
    { class: code, student: credential }: Request<'attend'>,
  ): Promise<Answer<undefined>> {
    const join = (liveClass: LiveClass, { id: student, name }: Student): Answer<undefined> => {
      session.studentToken = credential;
      session.enter({ type: 'attending', class: code, name }, () => ({
        kind: 'watcher',
        subscription: session.wire.subscribe(liveClass.students),
        leave: this.enterClass(session, liveClass, { kind: 'watcher', student, credential }),
      }));
      return DONE;
    };
    const caller = { account: session.account, credential };
    return this.parts.access.asStudent(caller, code, join, NOT_ENROLLED);
  }

  atTerminal(session: Session, request: Request<'run'>): Promise<Answer<undefined>> {
    const { access, handIns, terminals } = this.parts;
    const caller = { account: session.account, credential: request.key };
    return access.asMember(caller, request.class, async (liveClass, identity) => {
      const found =
        handIns.refuseClass(liveClass.state) ??
        (await terminals?.run(caller, liveClass, identity, request, session.wire.shareUrl)) ??
        NOT_TAKEN;
      if (!found.ok) return found;
      const terminal = found.value;
      session.enter(terminal.news, () => {
        terminal.attach(session, request.from ?? 0);
        const leave = (): void => terminal.detach(session);
        return { kind: 'terminal', terminal, subscription: undefined, leave };
      });
      return DONE;
    });
  }

  asInstructor(
    session: Session,
    { class: code, key: credential }: Request<'monitor'>,
  ): Promise<Answer<undefined>> {
    const caller = { account: session.account, credential };
    return this.parts.access.asStaff(caller, code, async (liveClass) => {
      // The wall is filled first, so that every board follows `joined` at once.
      const stopFilling = liveClass.wall.watch();
      session.onEnd = stopFilling;
      try {
        await liveClass.wall.update();
        // The key may have been revoked while the wall was filled.
        if (!isStaff(identify(liveClass.state, credential))) return BAD_KEY;
        const { name } = liveClass.state;
        const link = `${session.wire.shareUrl}/join/${code}`;
        const others = this.parts.otherUrls(new URL(session.wire.shareUrl).host);
        session.enter(
          {
            type: 'joined',
            role: 'instructor',
            class: code,
            name,
            link,
            otherLinks: others.map((url) => `${url}/join/${code}`),
            assistant: findAssistant(liveClass.state, credential)?.name,
            guides: this.parts.gameSet.guides,
            rules: rulesOf(this.parts.gameSet, liveClass.state),
          },
          () => this.instructorRole(session, liveClass, credential),
        );
        return DONE;
      } finally {
        session.onEnd = undefined;
        stopFilling();
      }
    });
  }

  /** Before the permission is checked, so that nothing can change between the check and the joining. */
  private waitToSendBoard({ account }: Session, gameId: string): Promise<void> {
    return waitForThread(account, REQUEST_MS + costOfBytes(this.parts.games.boardBytesOf(gameId)));
  }

  private playerRole(
    session: Session,
    player: Player,
    token: string,
    liveClass: LiveClass | undefined,
  ): Role {
    const { live } = player;
    const unfollow = this.parts.games.follow(live);
    player.enter();
    const subscription = liveClass && session.wire.subscribe(liveClass.students);
    const leaveClass = liveClass && this.enterClass(session, liveClass, { kind: 'student', live });
    const leave = (): void => {
      player.leave();
      leaveClass?.();
      unfollow();
    };
    return { kind: 'player', player, token, subscription, leave };
  }

  /** It gets none of the class's news, since a stranger with a game's link must not learn the class's code. */
  private spectatorRole(
    session: Session,
    live: LiveGame,
    liveClass: LiveClass | undefined,
    credential: string | undefined,
  ): Role {
    const unfollow = this.parts.games.follow(live);
    const subscription = session.wire.subscribe(live.spectators);
    live.enter(session);
    const leaveClass =
      liveClass && this.enterClass(session, liveClass, { kind: 'spectator', live, credential });
    const leave = (): void => {
      live.leave(session);
      leaveClass?.();
      unfollow();
    };
    return { kind: 'spectator', live, subscription, leave };
  }

  private instructorRole(session: Session, liveClass: LiveClass, credential: string): Role {
    const subscription = session.wire.subscribe(liveClass.instructors);
    const leaveClass = this.enterClass(session, liveClass, { kind: 'instructor', credential });
    const stopWatching = liveClass.wall.watch();
    const leave = (): void => {
      leaveClass();
      stopWatching();
    };
    return { kind: 'instructor', subscription, leave };
  }

  /** Returns the function that leaves again. */
  private enterClass(session: Session, liveClass: LiveClass, role: ClassRole): () => void {
    liveClass.enter(session, role);
    const unfollow = this.parts.classes.follow(liveClass);
    return () => {
      liveClass.leave(session);
      unfollow();
    };
  }
}

/**
 * A client that reconnects names its old seat, and keeps it, so that it displaces no newer player. One
 * that names none takes the game over with a new seat, unless this connection is playing it already.
 */
async function seatFor(
  { role }: Session,
  live: LiveGame,
  claimed: number | undefined,
): Promise<number> {
  if (claimed !== undefined && claimed <= live.state.seat) return claimed;
  return role?.kind === 'player' && role.player.live === live ? role.player.seat : takeSeat(live);
}

/** A repeat of this request has overtaken it. It is answered as if it had come just before. */
function greetTooLate(session: Session, live: LiveGame, ticket: Ticket, seat: number) {
  session.flush();
  session.leave();
  session.send(joinedAsPlayer(session, live, ticket, seat));
  session.send(live.board());
  session.dismiss(TAKEN_OVER);
  return DONE;
}

function joinedAsPlayer(
  session: Session,
  live: LiveGame,
  { token, studentToken }: Ticket,
  seat: number,
) {
  const { class: member } = live.state.created;
  const inClass = member && { class: member.code, round: member.round, student: studentToken };
  return { ...joinedGame(session, live), role: 'player', token, seat, ...inClass } as const;
}

function joinedGame({ wire }: Session, live: LiveGame) {
  const { game, seq } = live.state;
  return { type: 'joined', ...live.facts(wire.shareUrl), seq, guide: guideOf(game) } as const;
}
