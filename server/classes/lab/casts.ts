import { accept } from '@mazecast/shared/basics/result';
import type { Answer } from '../../basics/failures.js';
import { hashOf } from '../../basics/secrets.js';
import { setNextGame, ticketFor } from '../../games/game-starter.js';
import type { GameStarter, Ticket } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import type { Classes } from '../classes.js';
import type { LiveClass } from '../live-class.js';
import type { AttemptRequest } from '../results/attempts.js';
import { takeName } from '../roster/names.js';
import { enrolledStudents, NO_CLASS } from '../state/class-state.js';

/** Gives students their casts. A cast is in no round, and leaves the student's own game as it is. */
export class Casts {
  constructor(
    private readonly games: Games,
    private readonly classes: Classes,
    private readonly starter: GameStarter,
  ) {}

  /** Tries until the student has stayed as they were from the first look to the commit. */
  async begin(liveClass: LiveClass, request: AttemptRequest): Promise<Answer<Ticket>> {
    const { account, parentSecret, enrol } = request;
    const requestHash = hashOf(parentSecret);
    for (;;) {
      const seen = liveClass.state;
      if (seen.isDeleted) return NO_CLASS;
      const repeated = enrolledStudents(seen)
        .map(({ casts }) => casts.at(-1))
        .find((cast) => cast?.request === requestHash);
      if (repeated) return accept(ticketFor(repeated.game, parentSecret));
      const enrolled = enrol(seen);
      if (!enrolled.ok) return enrolled;
      const plan = await request.ownPlan();
      if (!plan.ok) return plan;

      const { id, name } = enrolled.value;
      const previous = seen.students.get(id)?.casts.at(-1);
      const course = seen.courses.get(plan.value.level.ruleset);
      const cast = course ? { skip: course.skip, faults: course.faults } : plan.value.cast;
      const membership = { code: liveClass.id, student: id, round: null };
      const made = await this.starter.create(
        account,
        { ...plan.value, name, cast, membership },
        parentSecret,
      );
      if (!made.ok) return made;
      const { gameId } = made.value;
      const isStored = await liveClass.journal.commit((draft) => {
        const now = enrol(draft.state);
        if (!now.ok || now.value.id !== id || draft.state.isDeleted) return false;
        if (draft.state.students.get(id)?.casts.at(-1)?.game !== previous?.game) return false;
        takeName(draft, now.value);
        const attempt = { game: gameId, round: null, request: requestHash };
        draft.add({ type: 'cast', student: id, attempt });
        return true;
      });
      if (!isStored) {
        await this.games.remove(gameId);
        continue;
      }
      await this.classes.mark(liveClass);
      if (previous)
        await this.games.useIfReadable(previous.game, (live) => live && setNextGame(live, gameId));
      return made;
    }
  }
}
