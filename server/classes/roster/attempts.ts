import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Caller } from '../../basics/caller.js';
import type { Answer } from '../../basics/failures.js';
import { hashOf } from '../../basics/secrets.js';
import { setNextGame, ticketFor, type GameStarter, type Ticket } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import { whyHeld } from '../../games/lecture/lecture-state.js';
import type { StoredLevels } from '../../levels/stored-levels.js';
import type { Classes } from '../classes.js';
import { applyClassSettings } from '../lecture/apply-class-settings.js';
import type { LiveClass } from '../live-class.js';
import { enrolledStudents, litGameId, NO_CLASS, openRound } from '../state/class-state.js';
import type { Attempt, ClassState, NewAttempt } from '../state/class-state.js';
import type { Enrolled } from './names.js';
import { newestOn, type Track, type Wish } from './tracks.js';

const DISCUSSED = refuse(
  'paused',
  'The instructor is discussing your game, so wait with the next.',
);

/** A student's request for a game in a class. */
export interface AttemptRequest extends Wish {
  readonly track: Track;
  readonly caller: Caller;
  readonly parentSecret: string;
  /** The student would rather go on with a game that they have. */
  readonly carriesOn?: boolean | undefined;
  /** Asked again whenever the class has changed meanwhile. */
  readonly enrol: (state: ClassState) => Answer<Enrolled>;
}

/** One try at a request, made against the class as it was in `seen`. */
interface Try {
  readonly liveClass: LiveClass;
  readonly request: AttemptRequest;
  readonly seen: ClassState;
  readonly student: Enrolled;
  readonly previous: Attempt | undefined;
}

/** Gives students their games and casts. A name and its attempt are stored together, so a start that fails takes no name. */
export class Attempts {
  constructor(
    private readonly games: Games,
    private readonly classes: Classes,
    private readonly starter: GameStarter,
    private readonly levels: StoredLevels,
  ) {}

  /** Tries until the class has stayed as it was from the first look to the commit. */
  async begin(liveClass: LiveClass, request: AttemptRequest): Promise<Answer<Ticket>> {
    for (;;) {
      const seen = liveClass.state;
      if (seen.isDeleted) return NO_CLASS;
      const repeated = findRepeated(seen, request);
      if (repeated) return accept(ticketFor(repeated.game, request.parentSecret));
      const enrolled = request.enrol(seen);
      if (!enrolled.ok) return enrolled;

      const student = enrolled.value;
      const previous = newestOn(request.track, seen.students.get(student.id));
      const current = { liveClass, request, seen, student, previous };
      const answer =
        previous && (await this.isCarriedOver(current, previous))
          ? await this.carryOver(current, previous)
          : await this.beginNew(current);
      if (answer) return answer;
    }
  }

  /** A finished game of the open round is carried on too: in a fair race, a new one could not count. */
  private async isCarriedOver(
    { request, seen, student }: Try,
    previous: Attempt,
  ): Promise<boolean> {
    const { track, carriesOn = false } = request;
    const isWanted = track.carriesOver && (carriesOn || student.entry !== undefined);
    if (!isWanted || previous.lesson !== seen.lessons.length) return false;
    const isOfRound = carriesOn && previous.round === openRound(seen)?.number;
    return this.games.useIfReadable(
      previous.game,
      (live) => live !== undefined && (live.isPlaying || isOfRound),
    );
  }

  /** A new game would take the hall's question, or the turn that it discusses, off every screen. */
  private async isDiscussed({ request, seen }: Try, previous: Attempt): Promise<boolean> {
    if (litGameId(seen) !== previous.game || request.track.endingOf(seen, previous)) return false;
    return this.games.useIfReadable(previous.game, (live) => {
      const { kind, lecture } = live?.state ?? {};
      return kind?.canPause === true && (lecture?.question ?? whyHeld(lecture)) !== undefined;
    });
  }

  private async carryOver(current: Try, previous: Attempt): Promise<Answer<Ticket> | undefined> {
    const { parentSecret } = current.request;
    const ticket = ticketFor(previous.game, parentSecret);
    const attempt = { ...previous, request: hashOf(parentSecret), tokenHash: hashOf(ticket.token) };
    return (await storeUnlessChanged(current, 'handover', attempt)) ? accept(ticket) : undefined;
  }

  private async beginNew(current: Try): Promise<Answer<Ticket> | undefined> {
    const { liveClass, request, seen, student, previous } = current;
    if (previous && (await this.isDiscussed(current, previous))) return DISCUSSED;
    const plan = await request.track.plan(seen, previous, request, this.levels);
    if (!plan.ok) return plan;
    const membership = { code: liveClass.id, student: student.id, round: plan.value.round };
    const made = await this.starter.create(
      request.caller,
      { ...plan.value, name: student.name, isPublic: false, membership },
      request.parentSecret,
    );
    if (!made.ok) return made;

    const { gameId } = made.value;
    const attempt = {
      game: gameId,
      round: membership.round,
      request: hashOf(request.parentSecret),
    };
    if (!(await storeUnlessChanged(current, request.track.entry, attempt))) {
      await this.games.remove(gameId);
      return undefined;
    }
    await this.classes.recordUse(liveClass);
    if (previous) await this.endPrevious(liveClass, previous.game, gameId);
    return made;
  }

  /** Ends the student's last game, and sends its spectators on to the new one. */
  private endPrevious(liveClass: LiveClass, previousId: string, nextId: string): Promise<void> {
    return this.games.useIfReadable(previousId, async (live) => {
      if (!live) return;
      await applyClassSettings(this.games, liveClass.state, live);
      await setNextGame(live, nextId);
    });
  }
}

function findRepeated(
  state: ClassState,
  { track, parentSecret }: AttemptRequest,
): Attempt | undefined {
  const requestHash = hashOf(parentSecret);
  return enrolledStudents(state)
    .flatMap((student) => newestOn(track, student) ?? [])
    .find((attempt) => attempt.request === requestHash);
}

/** False if the student, their last attempt or the round is no longer what the try was made for. */
function storeUnlessChanged(
  { liveClass, request, seen, student, previous }: Try,
  type: Track['entry'] | 'handover',
  attempt: NewAttempt,
): Promise<boolean> {
  return liveClass.journal.commit((draft) => {
    const { rounds, students, isDeleted } = draft.state;
    const now = request.enrol(draft.state);
    if (!now.ok || now.value.id !== student.id || rounds !== seen.rounds || isDeleted) return false;
    if (newestOn(request.track, students.get(student.id))?.game !== previous?.game) return false;
    request.track.takeName(draft, now.value);
    draft.add({ type, student: student.id, attempt });
    return true;
  });
}
