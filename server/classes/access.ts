import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Caller } from '../basics/caller.js';
import type { Answer, Refused } from '../basics/failures.js';
import type { Guard } from '../basics/guard.js';
import { hashOf, matchesHash } from '../basics/secrets.js';
import { setNextGame, type Ticket } from '../games/game-starter.js';
import { NO_GAME } from '../games/game-state.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import type { Classes } from './classes.js';
import { applyClassSettings } from './lecture/apply-class-settings.js';
import { ownerOf } from './host-class.js';
import type { LiveClass } from './live-class.js';
import { identify, isStaff, refuseReplay, refuseWatching, type Identity } from './permissions.js';
import { NOT_INSTRUCTOR, REMOVED } from './permissions.js';
import { litGameId, NO_CLASS, type Student } from './state/class-state.js';

type Answering<Value> = Answer<Value> | Promise<Answer<Value>>;
type ClassWork<Value> = (liveClass: LiveClass, identity: Identity) => Answering<Value>;
/** `liveClass` is the game's class, if it has one. */
type GameWork<Value> = (live: LiveGame, liveClass: LiveClass | undefined) => Answering<Value>;

export const BAD_KEY = refuse('bad-key', 'That needs the key of this class.');
const NO_TOKEN = refuse('bad-key', 'That needs the token of a student in this class.');
const NO_STAFF_KEY = refuse(
  'bad-key',
  'Only staff create classes on this server. That needs its staff key.',
);
const NOT_STAFF_KEY = refuse('bad-key', 'That is not the staff key of this server.');
const BAD_TOKEN = refuse('bad-token', 'That is not the token of this game.');
const NO_SPOTLIGHT = refuse('no-class', 'No class has this address. It may have been deleted.');
const STILL_PLAYING = refuse(
  'still-playing',
  'A replay holds the seed, so it is shown only after the game.',
);

/** What the operator has decided. */
export interface Policy {
  /** A class takes hand-ins only if it was made or approved with this key. */
  readonly staffKey?: string | undefined;
  /** By default, anybody may create a class unless there is a staff key. */
  readonly letsAnybodyCreate?: boolean | undefined;
  /** Whether the lobby lists public games. True by default. */
  readonly listsGames?: boolean | undefined;
}

/**
 * Every request that names a game or a class goes through here, by socket or by HTTP. Each method runs `work`
 * only for a caller who is allowed to, and counts a wrong code or secret as a guess.
 */
export class Access {
  readonly listsGames: boolean;
  private readonly staffKeyHash: string | undefined;
  private readonly letsAnybodyCreate: boolean;

  constructor(
    private readonly games: Games,
    private readonly classes: Classes,
    private readonly guard: Guard,
    { staffKey, letsAnybodyCreate = staffKey === undefined, listsGames = true }: Policy,
  ) {
    this.listsGames = listsGames;
    this.letsAnybodyCreate = letsAnybodyCreate;
    this.staffKeyHash = staffKey === undefined ? undefined : hashOf(staffKey);
  }

  /** A request with no key at all is no guess: that is how a page finds out that it needs one. */
  refuseNewClass(caller: Caller): Refused | undefined {
    if (this.letsAnybodyCreate || this.hasStaffKey(caller)) return undefined;
    return caller.credential === undefined
      ? NO_STAFF_KEY
      : this.guard.wrongGuess(caller, NO_STAFF_KEY);
  }

  refuseApproval(caller: Caller): Refused | undefined {
    return this.hasStaffKey(caller) ? undefined : this.guard.wrongGuess(caller, NOT_STAFF_KEY);
  }

  hasStaffKey({ credential }: Caller): boolean {
    const { staffKeyHash } = this;
    return (
      credential !== undefined &&
      staffKeyHash !== undefined &&
      matchesHash(credential, staffKeyHash)
    );
  }

  /** For anybody who has the class's code. */
  withClass<Value>(caller: Caller, code: string, work: ClassWork<Value>): Promise<Answer<Value>> {
    const { classes, guard } = this;
    return classes.use(code, async (liveClass) => {
      if (!liveClass || liveClass.state.isDeleted) return guard.wrongGuess(caller, NO_CLASS);
      const identity = await identifyAfresh(liveClass, caller.credential);
      if (identity) {
        guard.noteCode(caller, code);
        classes.noteUse(liveClass);
        return work(liveClass, identity);
      }
      const refusal = await guard.refuseCode(caller, code, () => classes.isInUse(liveClass));
      return refusal ?? work(liveClass, identity);
    });
  }

  /** For the class's staff and its students. */
  asMember<Value>(
    caller: Caller,
    code: string,
    work: (liveClass: LiveClass, identity: NonNullable<Identity>) => Answering<Value>,
  ): Promise<Answer<Value>> {
    return this.withClass(caller, code, (liveClass, identity) =>
      identity ? work(liveClass, identity) : this.guard.wrongGuess(caller, BAD_KEY),
    );
  }

  /** For the instructor and the assistants. */
  asStaff<Value>(caller: Caller, code: string, work: ClassWork<Value>): Promise<Answer<Value>> {
    return this.withClass(caller, code, (liveClass, identity) =>
      isStaff(identity) ? work(liveClass, identity) : this.guard.wrongGuess(caller, BAD_KEY),
    );
  }

  asInstructor<Value>(
    caller: Caller,
    code: string,
    work: ClassWork<Value>,
  ): Promise<Answer<Value>> {
    return this.asStaff(caller, code, (liveClass, identity) =>
      identity === 'instructor' ? work(liveClass, identity) : NOT_INSTRUCTOR,
    );
  }

  asStudent<Value>(
    caller: Caller,
    code: string,
    work: (liveClass: LiveClass, student: Student) => Answering<Value>,
    refusal: Refused = NO_TOKEN,
  ): Promise<Answer<Value>> {
    return this.withClass(caller, code, (liveClass, identity) =>
      typeof identity === 'object'
        ? work(liveClass, identity)
        : this.guard.wrongGuess(caller, refusal),
    );
  }

  /** Unlike `asInstructor`, it also finds a half-deleted class, so that asking again finishes the job. */
  asDeleter<Value>(caller: Caller, code: string, work: ClassWork<Value>): Promise<Answer<Value>> {
    return this.classes.use(code, async (liveClass) => {
      if (!liveClass) return this.guard.wrongGuess(caller, NO_CLASS);
      const identity = await identifyAfresh(liveClass, caller.credential);
      if (!isStaff(identity)) return this.guard.wrongGuess(caller, BAD_KEY);
      return identity === 'instructor' ? work(liveClass, identity) : NOT_INSTRUCTOR;
    });
  }

  /** For anybody who has the spotlight's address, which is too long to guess. */
  async gameInSpotlight(spotlightId: string): Promise<Answer<string | undefined>> {
    const code = await this.classes.codeBehind(spotlightId);
    if (code === undefined) return NO_SPOTLIGHT;
    return this.classes.use(code, (liveClass) =>
      liveClass && !liveClass.state.isDeleted ? accept(litGameId(liveClass.state)) : NO_SPOTLIGHT,
    );
  }

  /** For the holder of the game's token. */
  asPlayer<Value>(
    caller: Caller,
    { gameId, token }: Ticket,
    work: GameWork<Value>,
  ): Promise<Answer<Value>> {
    const { guard } = this;
    return this.withGame(caller, gameId, (live, liveClass) => {
      if (!matchesHash(token, live.state.tokenHash)) return guard.wrongGuess(caller, BAD_TOKEN);
      if (liveClass && ownerOf(liveClass.state, live)?.isRemoved) return REMOVED;
      guard.noteCode(caller, gameId);
      return work(live, liveClass);
    });
  }

  /** Sends the audience of a finished or abandoned cast on to the next. A wrong ticket only leaves them behind. */
  async leadOn(caller: Caller, earlier: Ticket, nextId: string): Promise<void> {
    await this.asPlayer(caller, earlier, async (live, liveClass) => {
      if (live.state.kind.name === 'cast' && !liveClass && live.id !== nextId)
        await setNextGame(live, nextId);
      return accept(undefined);
    });
  }

  /** For anybody who has the game's code, unless its class has watching off. */
  withVisibleGame<Value>(
    caller: Caller,
    gameId: string,
    work: GameWork<Value>,
  ): Promise<Answer<Value>> {
    const { guard } = this;
    const { credential } = caller;
    return this.withGame(caller, gameId, async (live, liveClass) => {
      const viewer = liveClass && identify(liveClass.state, credential);
      const isListed = this.listsGames && live.state.created.isPublic && live.isPlaying;
      const needsNoGuess = viewer !== undefined || isListed;
      const refusal =
        (needsNoGuess ? undefined : await guard.refuseCode(caller, gameId)) ??
        (liveClass && refuseWatching(liveClass.state, live, credential));
      if (!refusal) return work(live, liveClass);
      return credential !== undefined && !viewer ? guard.wrongGuess(caller, refusal) : refusal;
    });
  }

  /** The one way to anything that holds a game's seed. */
  withFinishedGame<Value>(
    caller: Caller,
    gameId: string,
    work: GameWork<Value>,
  ): Promise<Answer<Value>> {
    return this.withVisibleGame(caller, gameId, (live, liveClass) => {
      if (live.isPlaying) return STILL_PLAYING;
      const refusal =
        liveClass &&
        refuseReplay(liveClass.state, live, identify(liveClass.state, caller.credential));
      return refusal ?? work(live, liveClass);
    });
  }

  /** Finds a game, and brings it in line with its class. It checks no permission. */
  private withGame<Value>(
    caller: Caller,
    gameId: string,
    work: GameWork<Value>,
  ): Promise<Answer<Value>> {
    const { games, classes, guard } = this;
    return games.use(gameId, (live) => {
      if (!live) return guard.wrongGuess(caller, NO_GAME);
      const code = live.state.created.class?.code;
      if (code === undefined) return work(live, undefined);
      return classes.use(code, async (liveClass) => {
        if (!liveClass || liveClass.state.isDeleted) return NO_GAME;
        await applyClassSettings(games, liveClass.state, live);
        return work(live, liveClass);
      });
    });
  }
}

/** `mazecast classes` may have given the class a new key from another process. */
async function identifyAfresh(
  liveClass: LiveClass,
  credential: string | undefined,
): Promise<Identity> {
  const known = identify(liveClass.state, credential);
  if (credential === undefined || typeof known === 'object') return known;
  await liveClass.journal.sync();
  return identify(liveClass.state, credential);
}
