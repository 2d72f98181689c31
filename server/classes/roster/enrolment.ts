import { accept, refuse } from '@mazecast/shared/basics/result';
import type { NewStudent } from '@mazecast/shared/protocol/class-bodies';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Caller } from '../../basics/caller.js';
import { Unreadable, type Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { deriveSecret, newSecret } from '../../basics/secrets.js';
import type { GameStarter, Ticket } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Access } from '../access.js';
import type { Classes } from '../classes.js';
import { editionsIn } from '../course.js';
import type { LiveClass } from '../live-class.js';
import { findByName, NO_CLASS, shownGameId, type Student } from '../state/class-state.js';
import type { AttemptRequest, Attempts } from './attempts.js';
import { enrolByGame, enrolByToken, takeName } from './names.js';
import { TRACKS } from './tracks.js';

const UNUSED_NAME_MS = 10 * 60_000;

interface Parts {
  /** For a student who names none. */
  readonly firstLevel: string;
  readonly access: Access;
  readonly games: Games;
  readonly classes: Classes;
  readonly starter: GameStarter;
  readonly attempts: Attempts;
  readonly guard: Guard;
}

/** Answers `start` and `again` within a class: it works out who is asking, and leaves the rest to `Attempts`. */
export class Enrolment {
  constructor(private readonly parts: Parts) {}

  /** `lastToken` is the student token that this connection was last given. */
  async start(
    caller: Caller,
    request: Request<'start'>,
    lastToken: string | undefined,
  ): Promise<Answer<Ticket>> {
    const { access, starter, attempts, guard, firstLevel } = this.parts;
    const { class: code = '', name, level = firstLevel, requestId = newSecret() } = request;
    if (request.position)
      return refuse('bad-options', 'A practice game cannot be played in a class.');

    const student = { account: caller.account, credential: request.student ?? lastToken };
    return access.withClass(student, code, async (liveClass, identity) => {
      const isSameStudent =
        typeof identity === 'object' &&
        (name === undefined || findByName(liveClass.state, name) === identity);
      const heldToken = request.student ?? (isSameStudent ? lastToken : undefined);
      const studentToken = heldToken ?? deriveSecret(requestId, 'student');
      const newcomer = heldToken === undefined ? { id: newSecret().slice(0, 10), name } : undefined;
      const tooFast = newcomer && guard.refuseName(caller);
      if (tooFast) return tooFast;
      if (newcomer?.name !== undefined) await this.releaseIfStranded(liveClass, newcomer.name);
      const ticket = await attempts.begin(liveClass, {
        track: request.cast ? TRACKS.cast : TRACKS.played,
        caller,
        parentSecret: requestId,
        carriesOn: request.carryOn,
        enrol: (state) => enrolByToken(state, studentToken, newcomer),
        ownPlan: () =>
          starter.planRequested(
            caller,
            request,
            level,
            editionsIn(this.parts.classes.gameSet, liveClass.state),
          ),
        hasOwnSeed: request.seed !== undefined,
      });
      if (ticket.ok) return accept({ ...ticket.value, studentToken });
      return ticket.code === 'bad-token' ? guard.wrongGuess(caller, ticket) : ticket;
    });
  }

  /** Takes a name and starts no game. With a student's token, it only says whose that is. */
  join(
    caller: Caller,
    code: string,
    { name, requestId = newSecret() }: NewStudent,
  ): Promise<Answer<{ name: string; token: string }>> {
    const { access, guard } = this.parts;
    const { credential } = caller;
    return access.withClass(caller, code, async (liveClass) => {
      const token = credential ?? deriveSecret(requestId, 'student');
      const newcomer =
        credential === undefined ? { id: newSecret().slice(0, 10), name } : undefined;
      const tooFast = newcomer && guard.refuseName(caller);
      if (tooFast) return tooFast;
      if (newcomer?.name !== undefined) await this.releaseIfStranded(liveClass, newcomer.name);
      const enrolled = await liveClass.journal.commit((draft) => {
        const now = draft.state.isDeleted ? NO_CLASS : enrolByToken(draft.state, token, newcomer);
        if (now.ok) takeName(draft, now.value);
        return now;
      });
      if (enrolled.ok) return accept({ name: enrolled.value.name, token });
      return enrolled.code === 'bad-token' ? guard.wrongGuess(caller, enrolled) : enrolled;
    });
  }

  /** A student gives up their own name, which can then be claimed like any released one. */
  async leave(liveClass: LiveClass, { id, tokenHash }: Student): Promise<void> {
    await liveClass.journal.commit((draft) => {
      if (draft.state.students.get(id)?.tokenHash === tokenHash)
        draft.add({ type: 'release', student: id });
    });
  }

  again(caller: Caller, live: LiveGame, token: string, newLevel = false): Promise<Answer<Ticket>> {
    const { classes, starter, attempts } = this.parts;
    const request: AttemptRequest = {
      track: TRACKS.played,
      caller,
      parentSecret: token,
      enrol: (state) => enrolByGame(state, live, token),
      ownPlan: () => starter.planAgain(caller, live, newLevel),
      hasOwnSeed: false,
    };
    return classes.use(live.state.created.class?.code ?? '', (liveClass) =>
      liveClass ? attempts.begin(liveClass, request) : NO_CLASS,
    );
  }

  /**
   * A student whose last game is lost or damaged may not be able to get back in, so their name is released
   * when somebody asks for it. So is one that has never been used, a while after it was taken.
   */
  private async releaseIfStranded(liveClass: LiveClass, name: string): Promise<void> {
    const holder = findByName(liveClass.state, name);
    const gameId = shownGameId(holder);
    if (!holder?.tokenHash || holder.checklists.length + holder.handIns.length > 0) return;
    const isStranded =
      gameId === undefined
        ? holder.lessons.length === 0 && Date.now() - (holder.namedAt ?? 0) > UNUSED_NAME_MS
        : await this.parts.games
            .use(gameId, (live) => !live)
            .catch((error: unknown) => {
              if (error instanceof Unreadable) return error.refusal.code === 'damaged';
              throw error;
            });
    if (!isStranded) return;
    await liveClass.journal.commit((draft) => {
      if (shownGameId(draft.state.students.get(holder.id)) === gameId)
        draft.add({ type: 'release', student: holder.id });
    });
  }
}
