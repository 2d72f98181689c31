import { startGame } from '@mazecast/shared/engine/game';
import { accept } from '@mazecast/shared/basics/result';
import type { Position } from '@mazecast/shared/engine/ruleset';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { Answer } from '../basics/failures.js';
import type { ChosenLevel } from '../levels/catalog.js';
import { deriveSecret, hashOf, newSecret } from '../basics/secrets.js';
import type { Services } from '../main/services.js';
import type { LiveGame } from './live-game.js';
import type { Membership } from './game-state.js';

/** What a player needs in order to sit down at a game. */
export interface Ticket {
  readonly game: string;
  readonly token: string;
  /** Given for a game that is brand new, which nobody can have taken over. */
  readonly seat?: number;
  /** The student's token, when a class was joined. */
  readonly student?: string;
}

export interface GamePlan extends ChosenLevel {
  readonly seed?: string | undefined;
  readonly floors?: number | undefined;
  readonly diagonal?: boolean | undefined;
  readonly name?: string | undefined;
  readonly isQuiet?: boolean | undefined;
  readonly position?: Position | undefined;
  readonly membership?: Membership | undefined;
}

/** Each game stores its level, so a huge one counts as several against the limit on new games. */
const SQUARES_PER_GAME = 250_000;

export async function startRequested(
  services: Services,
  address: string,
  request: Request<'start'>,
): Promise<Answer<Ticket>> {
  return once(services, request.requestId, async (parentSecret) => {
    const chosen = await services.catalog.choose(request.level ?? '');
    return chosen.ok
      ? createGame(services, address, { ...request, ...chosen.value }, parentSecret)
      : chosen;
  });
}

/** Asking twice gives the same next game, since its token derives from this game's. */
export async function startAgain(
  services: Services,
  address: string,
  game: LiveGame,
  token: string,
): Promise<Answer<Ticket>> {
  if (game.table.next !== undefined) return accept(ticketFor(game.table.next, token));
  const plan = await planAgain(services, game);
  const made = plan.ok ? await createGame(services, address, plan.value, token) : plan;
  if (!made.ok) return made;
  const next = await leadOn(game, made.value.game);
  return next === made.value.game ? made : discard(services, made.value, ticketFor(next, token));
}

/** Points the game's audience to the next one, unless it has one. Returns the one that holds. */
export function leadOn(game: LiveGame, next: string): Promise<string> {
  return game.journal.commit((draft) => {
    if (draft.state.next === undefined) draft.add({ type: 'next', game: next });
    return draft.state.next ?? next;
  });
}

export async function planAgain({ catalog }: Services, game: LiveGame): Promise<Answer<GamePlan>> {
  const { level, source, isPublic, options, name, position } = game.table.created;
  // A position belongs to the level as it was.
  const fresh = source === undefined || position ? undefined : await catalog.choose(source);
  if (fresh?.ok === false && fresh.code === 'bad-level') return fresh;
  const chosen = fresh?.ok ? fresh.value : { level, source, isPublic };
  const playedAll = options.floors === level.floors.length;
  const floors = playedAll ? undefined : Math.min(options.floors, chosen.level.floors.length);
  return accept({
    ...chosen,
    floors,
    diagonal: options.diagonal,
    name,
    position,
    isQuiet: game.table.isQuiet,
  });
}

export async function createGame(
  services: Services,
  address: string,
  plan: GamePlan,
  parentSecret: string,
): Promise<Answer<Ticket>> {
  const {
    level,
    source,
    isPublic,
    name,
    floors,
    diagonal,
    position,
    seed = services.newSeed(),
  } = plan;
  const started = startGame(level, { seed, floors, diagonal, position });
  if (!started.ok) return started;
  const squares = level.floors.reduce((sum, rows) => sum + rows.length * (rows[0]?.length ?? 0), 0);
  const refusal = services.guard.refuseGame(address, Math.ceil(squares / SQUARES_PER_GAME));
  if (refusal) return refusal;

  const { ruleset, options } = started.value;
  const setup = {
    rulesetVersion: ruleset.version,
    level,
    options,
    seed,
    position,
    name,
    source,
    isPublic: isPublic && !position,
    isQuiet: plan.isQuiet,
    class: plan.membership,
  };
  const game = await services.games.create((id) => ({
    type: 'created',
    at: Date.now(),
    tokenHash: hashOf(ticketFor(id, parentSecret).token),
    ...setup,
  }));
  services.metrics.gamesStarted.inc({ ruleset: ruleset.id });
  services.log.debug({ game, levelName: level.name, player: name }, 'game started');
  return accept({ ...ticketFor(game, parentSecret), seat: 0 });
}

export function ticketFor(game: string, parentSecret: string): Ticket {
  return { game, token: deriveSecret(parentSecret, game) };
}

/** Runs `create` at most once for a request id, on whichever node and however often it arrives. */
async function once(
  services: Services,
  requestId: string | undefined,
  create: (parentSecret: string) => Promise<Answer<Ticket>>,
): Promise<Answer<Ticket>> {
  if (requestId === undefined) return create(newSecret());
  const { store } = services;
  const log = `request:${hashOf(requestId)}`;
  const earlier = async (): Promise<Ticket | undefined> => {
    const [entry] = await store.read(log, 0, 1);
    return entry === undefined
      ? undefined
      : ticketFor((JSON.parse(entry) as { game: string }).game, requestId);
  };
  const known = await earlier();
  if (known) return accept(known);
  const made = await create(requestId);
  if (!made.ok) return made;
  const [claim] = await Promise.all([
    store.append(log, 0, [JSON.stringify({ game: made.value.game })]),
    store.mark(log, { activeAt: Date.now(), listed: false }),
  ]);
  const winner = claim === 'conflict' ? await earlier() : undefined;
  return winner ? discard(services, made.value, winner) : made;
}

/** Drops the game that lost a race. Nobody has seen it. */
async function discard(
  { games }: Services,
  loser: Ticket,
  winner: Ticket,
): Promise<Answer<Ticket>> {
  await games.remove(loser.game);
  return accept(winner);
}
