import type { Logger } from 'pino';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { widthOf } from '@mazecast/shared/engine/grid';
import type { Position } from '@mazecast/shared/engine/scene';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn, type OptionChoices } from '@mazecast/shared/games/options';
import { startOnCheckedLevel } from '@mazecast/shared/games/playing';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { whyNotCastable, type CastTerms } from '@mazecast/shared/referee/cast-judge';
import type { Caller } from '../basics/caller.js';
import type { Answer } from '../basics/failures.js';
import type { Guard } from '../basics/guard.js';
import type { Metrics } from '../basics/metrics.js';
import { deriveSecret, hashOf, newSecret } from '../basics/secrets.js';
import type { Catalog, ChosenLevel } from '../levels/catalog.js';
import type { Store } from '../store/store.js';
import { boardBytesOf } from './board-size.js';
import { hasRandomLevel, type Membership } from './game-state.js';
import type { Games } from './games.js';
import type { LiveGame } from './live-game.js';

/** What a player needs in order to join a game. */
export interface Ticket {
  readonly gameId: string;
  readonly token: string;
  /** The seat to ask for. Without it, the player takes a new one, and displaces any other. */
  readonly seat?: number | undefined;
  /** Given when a class was joined. */
  readonly studentToken?: string;
}

export interface GamePlan extends ChosenLevel {
  readonly choices: OptionChoices;
  readonly seed?: string | undefined;
  /** The newest, unless it is given. */
  readonly rulesetVersion?: number | undefined;
  readonly position?: Position | undefined;
  readonly name?: string | undefined;
  readonly isQuiet?: boolean | undefined;
  readonly cast?: CastTerms | undefined;
  readonly membership?: Membership | undefined;
  /** A student's first game in a class or a round. Their number is bounded already, so nobody is charged. */
  readonly isOwed?: boolean | undefined;
}

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly games: Games;
  readonly catalog: Catalog;
  readonly guard: Guard;
  readonly newSeed: () => string;
  readonly metrics: Metrics;
  readonly log: Logger;
}

/** A huge level costs more to set up and to keep in memory, so it counts as several new games. */
const SQUARES_PER_GAME = 250_000;
const BOARD_BYTES_PER_GAME = 100_000;

/**
 * Creates games. A game's token is derived from `parentSecret`, which is the request's id or the last
 * game's token. So a request that is repeated gets the same token, though only its hash is stored.
 */
export class GameStarter {
  constructor(private readonly parts: Parts) {}

  start(caller: Caller, request: Request<'start'>): Promise<Answer<Ticket>> {
    const create = async (parentSecret: string): Promise<Answer<Ticket>> => {
      const plan = await this.planRequested(caller, request, request.level ?? '');
      return plan.ok ? this.create(caller, plan.value, parentSecret) : plan;
    };
    const { requestId } = request;
    return requestId === undefined ? create(newSecret()) : this.once(requestId, create);
  }

  /** Asking twice gives the same next game. */
  async again(
    caller: Caller,
    live: LiveGame,
    token: string,
    newLevel = false,
  ): Promise<Answer<Ticket>> {
    if (live.state.next !== undefined) return accept(ticketFor(live.state.next, token));
    const plan = await this.planAgain(caller, live, newLevel);
    const made = plan.ok ? await this.create(caller, plan.value, token) : plan;
    if (!made.ok) return made;
    const nextId = await setNextGame(live, made.value.gameId);
    return nextId === made.value.gameId ? made : this.discard(made.value, ticketFor(nextId, token));
  }

  async planRequested(
    caller: Caller,
    request: Request<'start'>,
    levelId: string,
    editions = this.parts.gameSet.editions,
  ): Promise<Answer<GamePlan>> {
    const chosen = await this.parts.catalog.choose(levelId, caller);
    if (!chosen.ok) return chosen;
    const { seed, position, name } = request;
    const choices = choicesIn(this.parts.gameSet, request, editions[chosen.value.level.ruleset]);
    const plan = { ...chosen.value, choices, seed, position, name };
    return request.cast ? planCast(this.parts.gameSet, plan, request.course ?? {}) : accept(plan);
  }

  /** The same level, read afresh so that edits to its files show, with the same options. `newLevel` draws a random one again. */
  async planAgain(
    caller: Caller,
    { state }: LiveGame,
    newLevel: boolean,
  ): Promise<Answer<GamePlan>> {
    const { level, source, isPublic, options, name, position } = state.created;
    const id = newLevel && hasRandomLevel(state) ? level.name : source;
    // A practice position may not fit a level that has been edited since.
    const fresh =
      id === undefined || position ? undefined : await this.parts.catalog.choose(id, caller);
    if (fresh?.ok === false && (fresh.code === 'bad-level' || id !== source)) return fresh;
    const chosen = fresh?.ok ? fresh.value : { level, source, isPublic };
    const playedAll = options.floors === level.floors.length;
    const floors = playedAll ? undefined : Math.min(options.floors, chosen.level.floors.length);
    const choices = { ...options, floors };
    return accept({ ...chosen, choices, name, position, isQuiet: state.isQuiet });
  }

  async create(caller: Caller, plan: GamePlan, parentSecret: string): Promise<Answer<Ticket>> {
    const { gameSet, games, guard, newSeed, metrics, log } = this.parts;
    const { level, choices, position, rulesetVersion, seed = newSeed() } = plan;
    const first = startOnCheckedLevel(
      gameSet,
      level,
      { ...choices, seed, position },
      rulesetVersion,
    );
    if (!first.ok) return first;
    const squares = level.floors.reduce((sum, rows) => sum + rows.length * widthOf(rows), 0);
    const boardBytes = boardBytesOf(level, first.value.ruleset);
    const cost = Math.ceil(Math.max(squares / SQUARES_PER_GAME, boardBytes / BOARD_BYTES_PER_GAME));
    const refusal = plan.isOwed && cost === 1 ? undefined : guard.refuseGame(caller, cost);
    if (refusal) return refusal;

    const gameId = await games.create((id) => ({
      at: Date.now(),
      tokenHash: hashOf(ticketFor(id, parentSecret).token),
      rulesetVersion: first.value.ruleset.version,
      level,
      options: first.value.options,
      seed,
      position,
      name: plan.name,
      source: plan.source,
      isPublic: plan.isPublic && !position,
      isQuiet: plan.isQuiet,
      class: plan.membership,
      cast: plan.cast,
    }));
    metrics.gamesStarted.inc({ ruleset: level.ruleset });
    log.debug({ game: gameId, levelName: level.name, player: plan.name }, 'game started');
    return accept({ ...ticketFor(gameId, parentSecret), seat: 0 });
  }

  /** Gives one game for a request id, on whichever node and however often it arrives. */
  private async once(
    requestId: string,
    create: (parentSecret: string) => Promise<Answer<Ticket>>,
  ): Promise<Answer<Ticket>> {
    const { store } = this.parts;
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
      store.append(log, 0, [JSON.stringify({ game: made.value.gameId })]),
      store.setLastUse(log, { activeAt: Date.now(), listed: false }),
    ]);
    const winner = claim === 'conflict' ? await earlier() : undefined;
    return winner ? this.discard(made.value, winner) : made;
  }

  /** Drops the game that lost a race. Nobody has seen it. */
  private async discard(loser: Ticket, winner: Ticket): Promise<Answer<Ticket>> {
    await this.parts.games.remove(loser.gameId);
    return accept(winner);
  }
}

/** The lobby lists no cast, since anybody can draw anything in one. Outside the spotlight, votes would reach nobody. */
export function planCast(gameSet: GameSet, plan: GamePlan, cast: CastTerms): Answer<GamePlan> {
  const { level, position } = plan;
  const referee = gameSet.findReferee(level.ruleset);
  if (!referee) return refuse('bad-options', `The game "${level.ruleset}" cannot be cast.`);
  const fault = position
    ? 'A cast begins at the start of its level.'
    : whyNotCastable(referee, level);
  return fault === undefined
    ? accept({ ...plan, cast, seed: '', isPublic: false, isQuiet: true })
    : refuse('bad-options', fault);
}

export function ticketFor(gameId: string, parentSecret: string): Ticket {
  return { gameId, token: deriveSecret(parentSecret, gameId) };
}

/** Points a game's spectators to the next game, unless it has one already. Returns the id that holds. */
export function setNextGame(live: LiveGame, nextId: string): Promise<string> {
  return live.journal.commit((draft) => {
    if (draft.state.next === undefined) draft.add({ type: 'next', game: nextId });
    return draft.state.next ?? nextId;
  });
}
