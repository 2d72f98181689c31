import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Answer } from '../basics/failures.js';
import type { LiveGame } from '../games/live-game.js';
import { createGame, leadOn, planAgain, ticketFor } from '../games/starting.js';
import type { GamePlan, Ticket } from '../games/starting.js';
import { SIZES } from '../basics/limits.js';
import { deriveSecret, hashOf, newSecret } from '../basics/secrets.js';
import type { Services } from '../main/services.js';
import { withClass } from './access.js';
import type { Classroom } from './live-class.js';
import { enforce } from './apply-class-settings.js';
import { findByToken, REMOVED } from './permissions.js';
import { currentGame, findByName, NO_CLASS, openRound, presentStudents } from './class-state.js';
import type { Attempt, ClassEntry, Roster } from './class-state.js';

const FIRST_LEVEL = 'classic';
const NOT_ENROLLED = refuse(
  'bad-token',
  'This device no longer holds that name in the class. Join again.',
);

interface Enrolment {
  readonly id: string;
  readonly name: string;
  /** Present where the name is taken now. */
  readonly entry?: ClassEntry;
}

interface Wish {
  readonly address: string;
  readonly parentSecret: string;
  readonly who: (roster: Roster) => Answer<Enrolment>;
  /** What to play outside a round. */
  readonly ownPlan: () => Promise<Answer<GamePlan>>;
  readonly hasOwnSeed: boolean;
}

/** `earlier` is the student token that this connection was last given. */
export function startInClass(
  services: Services,
  address: string,
  request: Request<'start'>,
  earlier: string | undefined,
): Promise<Answer<Ticket>> {
  const {
    class: code = '',
    name,
    level = FIRST_LEVEL,
    requestId: parentSecret = newSecret(),
  } = request;
  if (request.position)
    return Promise.resolve(refuse('bad-options', 'A practice game cannot be played in a class.'));
  return withClass(
    services,
    { address, key: request.student ?? earlier },
    code,
    async (room, identity) => {
      const isSameStudent =
        typeof identity === 'object' &&
        (name === undefined || findByName(room.roster, name) === identity);
      const given = request.student ?? (isSameStudent ? earlier : undefined);
      const student = given ?? deriveSecret(parentSecret, 'student');
      const newId = newSecret().slice(0, 10);
      const who = (roster: Roster): Answer<Enrolment> =>
        enrol(roster, student, given === undefined ? { id: newId, name } : undefined);
      const ownPlan = async (): Promise<Answer<GamePlan>> => {
        const chosen = await services.catalog.choose(level);
        return chosen.ok ? accept({ ...request, ...chosen.value }) : chosen;
      };
      const ticket = await beginAttempt(services, room, {
        address,
        parentSecret,
        who,
        ownPlan,
        hasOwnSeed: request.seed !== undefined,
      });
      if (!ticket.ok)
        return ticket.code === 'bad-token' ? services.guard.wrongGuess(address, ticket) : ticket;
      return accept({ ...ticket.value, student });
    },
  );
}

export function againInClass(
  services: Services,
  address: string,
  game: LiveGame,
  token: string,
): Promise<Answer<Ticket>> {
  const { code = '', student: id = '' } = game.table.created.class ?? {};
  const who = ({ students }: Roster): Answer<Enrolment> => {
    const student = students.get(id);
    if (student?.isRemoved) return REMOVED;
    const attempt = student?.attempts.at(-1);
    const holdsName =
      student?.tokenHash &&
      attempt?.game === game.id &&
      (attempt.tokenHash ?? hashOf(token)) === hashOf(token);
    return holdsName ? accept({ id, name: student.name }) : NOT_ENROLLED;
  };
  const wish = {
    address,
    parentSecret: token,
    who,
    ownPlan: () => planAgain(services, game),
    hasOwnSeed: false,
  };
  return services.classes.use(code, (room) =>
    room ? beginAttempt(services, room, wish) : NO_CLASS,
  );
}

function enrol(
  roster: Roster,
  token: string,
  newcomer: { id: string; name: string | undefined } | undefined,
): Answer<Enrolment> {
  const known = findByToken(roster, token);
  if (known) return known.isRemoved ? REMOVED : accept({ id: known.id, name: known.name });
  if (!newcomer) return NOT_ENROLLED;
  if (newcomer.name === undefined) return refuse('bad-message', 'Joining a class needs a "name".');

  const holder = findByName(roster, newcomer.name);
  if (holder?.tokenHash)
    return refuse(
      'name-taken',
      'Somebody in this class has that name. If it is you, ask the instructor to release it.',
    );
  if (!holder && roster.settings.locked)
    return refuse('class-locked', 'The instructor has locked this class.');
  if (!holder && presentStudents(roster).length >= SIZES.students)
    return refuse('class-full', `A class takes ${SIZES.students} students.`);
  const { id, name } = holder ?? { id: newcomer.id, name: newcomer.name };
  return accept({
    id,
    name,
    entry: { type: 'student', student: id, name, tokenHash: hashOf(token) },
  });
}

/** The name and the attempt are stored together, so a start that fails takes no name. */
async function beginAttempt(
  services: Services,
  room: Classroom,
  wish: Wish,
): Promise<Answer<Ticket>> {
  const request = hashOf(wish.parentSecret);
  for (;;) {
    const seen = room.roster;
    if (seen.isDeleted) return NO_CLASS;
    const repeated = presentStudents(seen)
      .flatMap(({ attempts }) => attempts.at(-1) ?? [])
      .find((attempt) => attempt.request === request);
    if (repeated) return accept(ticketFor(repeated.game, wish.parentSecret));
    const enrolment = wish.who(seen);
    if (!enrolment.ok) return enrolment;

    const { id, entry } = enrolment.value;
    const previous = seen.students.get(id)?.attempts.at(-1);
    // Whoever claims a released name carries on with its game, so a change of device costs no attempt.
    const isHandover =
      entry && previous && (await services.games.use(previous.game, (game) => game?.isPlaying));
    const made = isHandover
      ? accept(ticketFor(previous.game, wish.parentSecret))
      : await createAttempt(services, room.id, seen, enrolment.value, wish);
    if (!made.ok) return made;
    const { game, token } = made.value;
    const attempt: Attempt = isHandover
      ? { ...previous, request, tokenHash: hashOf(token) }
      : { game, round: openRound(seen)?.number ?? null, request };

    const isStored = await room.journal.commit((draft) => {
      const now = wish.who(draft.state);
      const isAsSeen =
        now.ok &&
        now.value.id === id &&
        draft.state.rounds === seen.rounds &&
        !draft.state.isDeleted;
      if (!isAsSeen || currentGame(draft.state.students.get(id)) !== previous?.game) return false;
      if (now.value.entry) draft.add(now.value.entry);
      draft.add({ type: isHandover ? 'handover' : 'attempt', student: id, attempt });
      return true;
    });
    if (!isHandover)
      await (isStored ? retire(services, room, previous?.game, game) : services.games.remove(game));
    if (isStored) return made;
  }
}

async function createAttempt(
  services: Services,
  code: string,
  roster: Roster,
  { id, name }: Enrolment,
  wish: Wish,
): Promise<Answer<Ticket>> {
  const round = openRound(roster);
  if (round && wish.hasOwnSeed)
    return refuse('bad-options', 'In a round the server chooses the seed. Leave yours out.');
  const plan = round
    ? accept({ level: round.level, source: round.source, seed: round.seed, ...round.options })
    : await wish.ownPlan();
  if (!plan.ok) return plan;
  const membership = { code, student: id, round: round?.number ?? null };
  return createGame(
    services,
    wish.address,
    { ...plan.value, name, isPublic: false, membership },
    wish.parentSecret,
  );
}

/** Ends the student's last game, and sends its spectators on to the new one. */
async function retire(
  { games, classes }: Services,
  room: Classroom,
  previous: string | undefined,
  next: string,
): Promise<void> {
  await classes.mark(room);
  if (previous === undefined) return;
  await games.use(previous, async (game) => {
    if (!game) return;
    await enforce(games, room.roster, game);
    await leadOn(game, next);
  });
}
