import { refuse } from '@mazecast/shared/basics/result';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { Answer, Explain, Refused } from '../basics/failures.js';
import type { Guard } from '../basics/guard.js';
import { waitForThread } from '../basics/main-thread.js';
import type { Access } from '../classes/access.js';
import type { Enrolment } from '../classes/roster/enrolment.js';
import type { GameStarter } from '../games/game-starter.js';
import type { Incoming } from './inbox.js';
import { DONE, type Joining } from './joining.js';
import type { Session } from './session.js';

interface Parts {
  readonly starter: GameStarter;
  readonly enrolment: Enrolment;
  readonly joining: Joining;
  readonly access: Access;
  readonly guard: Guard;
  readonly explain: Explain;
}

const COSTLY: readonly ClientMessage['type'][] = ['start', 'again', 'monitor', 'attend', 'run'];
const NOT_PLAYER = refuse('not-player', "Only the game's player can do that. You are watching.");
const NO_TERMINAL = refuse('not-joined', 'Run a hand-in first.');
const NOT_SPECTATOR = refuse('not-spectator', "Only a game's spectators can do that.");

/** Hands each message from a client to whatever deals with it. */
export class Dispatcher {
  constructor(private readonly parts: Parts) {}

  readonly answer = async (session: Session, incoming: Incoming): Promise<void> => {
    if (!incoming.request) return session.refuse(incoming.refusal, incoming.echo);
    const { request, refusal } = incoming;
    const answer = await this.dispatch(session, request, refusal).catch(this.parts.explain);
    if (!answer.ok) session.refuse(answer, request);
  };

  /** `tooFast` is set if the message was over the connection's rate limit. */
  private async dispatch(
    session: Session,
    request: ClientMessage,
    tooFast: Refused | undefined,
  ): Promise<Answer<undefined>> {
    const { starter, enrolment, joining, access, guard } = this.parts;
    // These cost many times what a move does, so they never skip the queue.
    if (!tooFast && COSTLY.includes(request.type)) await waitForThread(session.account);
    const { role } = session;
    // A player's move is refused further on, where later moves can be kept from overtaking it.
    if (tooFast && !(isTurn(request) && role?.kind === 'player')) return tooFast;

    switch (request.type) {
      case 'move': {
        if (role?.kind !== 'player') return wrongRole(session, NOT_PLAYER);
        // Moves that arrived together are stored together.
        const { inbox } = session;
        const more = inbox.isEmpty ? [] : inbox.takeMoves(session.mostMovesAtOnce - 1);
        await role.player.play([{ request, refusal: tooFast }, ...more]);
        return DONE;
      }
      case 'cast': {
        if (role?.kind !== 'player') return wrongRole(session, NOT_PLAYER);
        const refusal = tooFast ?? guard.refuseCastBoard(session, role.player.live.boardBytes);
        await role.player.play([{ request, refusal }]);
        return DONE;
      }
      case 'start': {
        const requestId = request.requestId && session.secretFor(request.requestId);
        const ticket = await (request.class === undefined
          ? starter.start(session, { ...request, requestId })
          : enrolment.start(session, { ...request, requestId }, session.studentToken));
        if (!ticket.ok) return ticket;
        const earlier = request.after && { gameId: request.after.game, token: request.after.token };
        if (earlier && request.cast && request.class === undefined)
          await access.leadOn(session, earlier, ticket.value.gameId);
        return joining.asPlayer(session, ticket.value, { isNew: true });
      }
      case 'again': {
        if (role?.kind !== 'player') return wrongRole(session, NOT_PLAYER);
        const { live } = role.player;
        if (live.state.kind.whyNotAgain) return live.state.kind.whyNotAgain;
        if (live.isPlaying) return refuse('still-playing', 'Finish or quit this game first.');
        const ticket = await (live.state.created.class === undefined
          ? starter.again(session, live, role.token, request.newLevel)
          : enrolment.again(session, live, role.token, request.newLevel));
        return ticket.ok ? joining.asPlayer(session, ticket.value, { isNew: true }) : ticket;
      }
      case 'resume': {
        const { game: gameId, token, seat } = request;
        return joining.asPlayer(session, { gameId, token, seat });
      }
      case 'watch':
        return joining.asSpectator(session, request);
      case 'monitor':
        return joining.asInstructor(session, request);
      case 'attend':
        return joining.asWatcher(session, request);
      case 'run':
        return joining.atTerminal(session, request);
      case 'input':
        if (role?.kind !== 'terminal') return NO_TERMINAL;
        role.terminal.type(request);
        return DONE;
      case 'stop':
        if (role?.kind !== 'terminal') return NO_TERMINAL;
        await role.terminal.end('You have stopped the program.');
        return DONE;
      case 'allow-audience':
        if (role?.kind !== 'player') return wrongRole(session, NOT_PLAYER);
        return (await role.player.allowAudience(request.open)) ?? DONE;
      case 'show-odds':
        if (role?.kind !== 'player') return wrongRole(session, NOT_PLAYER);
        return role.player.showOdds(request.show) ?? DONE;
      case 'vote':
        if (role?.kind !== 'spectator') return wrongRole(session, NOT_SPECTATOR);
        return (await role.live.vote(session, request)) ?? DONE;
      case 'steer': {
        if (role?.kind !== 'spectator') return wrongRole(session, NOT_SPECTATOR);
        const { lecture, audience } = role.live;
        return (await lecture.actions.steer(audience.viewerOf(session), request)) ?? DONE;
      }
      case 'react':
        if (role?.kind !== 'spectator') return wrongRole(session, NOT_SPECTATOR);
        return role.live.audience.react(session, request.reaction) ?? DONE;
      case 'ping':
        session.flush();
        session.send({ type: 'pong', id: request.id });
        return DONE;
    }
  }
}

function isTurn(request: ClientMessage): boolean {
  return request.type === 'move' || request.type === 'cast';
}

function wrongRole({ role, dismissal }: Session, refusal: Refused): Refused {
  return role ? refusal : (dismissal ?? refuse('not-joined', 'Join a game first.'));
}
