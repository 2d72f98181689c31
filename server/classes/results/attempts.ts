import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Account } from '../../basics/account.js';
import type { Answer } from '../../basics/failures.js';
import { hashOf } from '../../basics/secrets.js';
import { setNextGame, ticketFor } from '../../games/game-starter.js';
import type { GamePlan, GameStarter, Ticket } from '../../games/game-starter.js';
import type { Games } from '../../games/games.js';
import type { StoredLevels } from '../../levels/stored-levels.js';
import type { Classes } from '../classes.js';
import { applyClassSettings } from '../lecture/apply-class-settings.js';
import type { LiveClass } from '../live-class.js';
import type { Enrolled } from '../roster/names.js';
import { currentGameId, enrolledStudents, NO_CLASS, openRound } from '../state/class-state.js';
import type { Attempt, ClassState, NewAttempt, Round } from '../state/class-state.js';

/** A student's request for a game in a class. */
export interface AttemptRequest {
  readonly account: Account;
  readonly parentSecret: string;
  /** Asked again whenever the class has changed meanwhile. */
  readonly enrol: (state: ClassState) => Answer<Enrolled>;
  /** What to play outside a round. */
  readonly ownPlan: () => Promise<Answer<GamePlan>>;
  readonly hasOwnSeed: boolean;
}

/** One try at a request, made against the class as it was in `seen`. */
interface Try {
  readonly liveClass: LiveClass;
  readonly request: AttemptRequest;
  readonly seen: ClassState;
  readonly student: Enrolled;
  readonly previous: Attempt | undefined;
}

/** Gives students their games. A name and its attempt are stored together, so a start that fails takes no name. */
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
      const previous = seen.students.get(student.id)?.attempts.at(-1);
      const current = { liveClass, request, seen, student, previous };
      const answer =
        student.entry &&
        previous?.lesson === seen.lessons.length &&
        (await this.games.useIfReadable(previous.game, (live) => live?.isPlaying))
          ? await this.handOver(current, previous)
          : await this.beginNew(current);
      if (answer) return answer;
    }
  }

  /** Whoever claims a released name carries on with its game, so a change of device costs no attempt. */
  private async handOver(current: Try, previous: Attempt): Promise<Answer<Ticket> | undefined> {
    const { parentSecret } = current.request;
    const ticket = ticketFor(previous.game, parentSecret);
    const attempt = { ...previous, request: hashOf(parentSecret), tokenHash: hashOf(ticket.token) };
    return (await storeUnlessChanged(current, 'handover', attempt)) ? accept(ticket) : undefined;
  }

  private async beginNew(current: Try): Promise<Answer<Ticket> | undefined> {
    const { liveClass, request, seen, student, previous } = current;
    const round = openRound(seen);
    const plan = await planFor(round, request, this.levels);
    if (!plan.ok) return plan;
    const membership = { code: liveClass.id, student: student.id, round: round?.number ?? null };
    const isOwed =
      previous?.lesson !== seen.lessons.length ||
      (round !== undefined && previous.round !== round.number);
    const made = await this.starter.create(
      request.account,
      { ...plan.value, name: student.name, isPublic: false, membership, isOwed },
      request.parentSecret,
    );
    if (!made.ok) return made;

    const { gameId } = made.value;
    const attempt = {
      game: gameId,
      round: membership.round,
      request: hashOf(request.parentSecret),
    };
    if (!(await storeUnlessChanged(current, 'attempt', attempt))) {
      await this.games.remove(gameId);
      return undefined;
    }
    await this.classes.mark(liveClass);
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

function findRepeated(state: ClassState, { parentSecret }: AttemptRequest): Attempt | undefined {
  const requestHash = hashOf(parentSecret);
  return enrolledStudents(state)
    .flatMap(({ attempts }) => attempts.at(-1) ?? [])
    .find((attempt) => attempt.request === requestHash);
}

async function planFor(
  round: Round | undefined,
  request: AttemptRequest,
  levels: StoredLevels,
): Promise<Answer<Omit<GamePlan, 'isPublic'>>> {
  if (!round) return request.ownPlan();
  if (request.hasOwnSeed)
    return refuse('bad-options', 'In a round the server chooses the seed. Leave yours out.');
  const { level, source, seed, options } = round;
  return accept({ level: await levels.resolve(level), source, seed, choices: options });
}

/** False if the student, their last attempt or the round is no longer what the try was made for. */
function storeUnlessChanged(
  { liveClass, request, seen, student, previous }: Try,
  type: 'attempt' | 'handover',
  attempt: NewAttempt,
): Promise<boolean> {
  return liveClass.journal.commit((draft) => {
    const { rounds, students, isDeleted } = draft.state;
    const now = request.enrol(draft.state);
    if (!now.ok || now.value.id !== student.id || rounds !== seen.rounds || isDeleted) return false;
    if (currentGameId(students.get(student.id)) !== previous?.game) return false;
    if (now.value.entry) draft.add(now.value.entry);
    draft.add({ type, student: student.id, attempt });
    return true;
  });
}
