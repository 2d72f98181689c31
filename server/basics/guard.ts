import { LRUCache } from 'lru-cache';
import { refuse } from '@mazecast/shared/basics/result';
import { Account } from './account.js';
import type { Caller } from './caller.js';
import type { Refused } from './failures.js';
import { Allowance, type Quotas, type Rate } from './limits.js';
import { time } from './time.js';

/** The share of a common burst that is open to connections which are past their own allowance. */
const SHARE_FOR_THE_GREEDY = 0.5;
/** Bounded by size and not by `max`, which would set aside room for all of them at once. */
const REMEMBERED = { maxSize: 10_000, sizeCalculation: () => 1 };
/** Once its address is out of guesses, a connection gets one try in this time. */
const SUSPECT_MS = 5000;

const TOO_MANY_GUESSES = refuse(
  'too-many-guesses',
  'Too many wrong codes have come from your network. Wait a few seconds.',
);

/** Applies the limits on rates and counts: to the connection first, and to its address last. */
export class Guard {
  private readonly addresses = new LRUCache<string, Account>(REMEMBERED);
  private readonly classes = new LRUCache<string, Allowance>(REMEMBERED);
  private readonly students = new LRUCache<string, Allowance>(REMEMBERED);
  private readonly hands = new LRUCache<string, Allowance>(REMEMBERED);
  private readonly handIns = new LRUCache<string, Allowance>(REMEMBERED);
  private readonly terminals = new LRUCache<string, Allowance>(REMEMBERED);
  private readonly knownCodes = new LRUCache<string, true>({ ...REMEMBERED, maxSize: 5000 });
  private readonly allGames;
  private readonly sockets = new Map<string, number>();
  private allSockets = 0;

  constructor(readonly quotas: Quotas) {
    this.allGames = new Allowance(quotas.games);
  }

  /** For a new connection. */
  openAccount(address: string): Account {
    const shared = this.addresses.get(address) ?? new Account(address);
    this.addresses.set(address, shared);
    return new Account(address, shared);
  }

  refuseRequest(account: Account): Refused | undefined {
    const { requestsPerConnection, requestsPerAddress } = this.quotas;
    if (take(account, requestsPerConnection, requestsPerAddress)) return undefined;
    return refuse('too-fast', 'Too many requests have come from your network. Wait a second.');
  }

  refuseGame({ account }: Caller, cost: number): Refused | undefined {
    const { gamesPerConnection, gamesPerAddress } = this.quotas;
    if (!this.allGames.has(cost, shareOf(account, gamesPerConnection, cost)))
      return refuse('too-many-games', 'The server is starting too many games. Wait a few seconds.');
    if (!take(account, gamesPerConnection, gamesPerAddress, cost)) {
      return refuse(
        'too-many-games',
        'Too many games have been started from your network. Wait a few seconds.',
      );
    }
    this.allGames.spend(cost);
    return undefined;
  }

  refuseUpload({ account }: Caller, cost: number): Refused | undefined {
    const { uploadsPerConnection, uploadsPerAddress } = this.quotas;
    if (take(account, uploadsPerConnection, uploadsPerAddress, cost)) return undefined;
    return refuse('too-fast', 'Too many levels have come from your network. Wait a few seconds.');
  }

  refuseClass({ account }: Caller): Refused | undefined {
    const { classesPerConnection, classesPerAddress } = this.quotas;
    if (take(account, classesPerConnection, classesPerAddress)) return undefined;
    return refuse(
      'too-fast',
      'Too many classes have been made from your network. Wait a few seconds.',
    );
  }

  /** Nothing is counted for the address, since a room's names are its own. One socket just cannot fill a class. */
  refuseName({ account }: Caller): Refused | undefined {
    if (account.allowance(this.quotas.namesPerConnection).take()) return undefined;
    return refuse('too-fast', 'This connection has taken too many names. Wait a few seconds.');
  }

  /** Judging and storing a cast's board both cost by its size. */
  refuseCastBoard({ account }: Caller, bytes: number): Refused | undefined {
    const { castBytesPerConnection, castBytesPerAddress } = this.quotas;
    const own = account.allowance(castBytesPerConnection);
    if (!own.has(bytes) || !commonAllowance(account, castBytesPerAddress).take(bytes))
      return refuse('too-fast', 'This cast draws too fast. Send the turn again in a moment.');
    own.spend(bytes);
    return undefined;
  }

  refuseChecklist({ account }: Caller, studentId: string, bytes: number): Refused | undefined {
    const { checklistsPerStudent, checklistBytesPerAddress } = this.quotas;
    const own = allowanceIn(this.students, studentId, checklistsPerStudent);
    if (own.take() && commonAllowance(account, checklistBytesPerAddress).take(bytes))
      return undefined;
    return refuse('too-fast', 'Too many checklists have been sent. Wait ten seconds.');
  }

  refuseHandIn(studentId: string): Refused | undefined {
    if (allowanceIn(this.handIns, studentId, this.quotas.handInsPerStudent).take())
      return undefined;
    return refuse('too-fast', 'You have handed in very often. Wait ten seconds.');
  }

  refuseHandInBytes({ account }: Caller, bytes: number): Refused | undefined {
    if (commonAllowance(account, this.quotas.handInBytesPerAddress).take(bytes)) return undefined;
    return refuse('too-fast', 'Too many hand-ins have come from your network. Wait a few seconds.');
  }

  refuseTerminal(person: string): Refused | undefined {
    if (allowanceIn(this.terminals, person, this.quotas.terminalsPerPerson).take())
      return undefined;
    return refuse('too-fast', 'You have begun many runs. Wait five seconds.');
  }

  refuseHand(studentId: string): Refused | undefined {
    if (allowanceIn(this.hands, studentId, this.quotas.handsPerStudent).take()) return undefined;
    return refuse('too-fast', 'You have raised your hand very often. Wait ten seconds.');
  }

  /** The class pays, so that nobody without its key can keep an instructor from pausing it. */
  refuseControl(code: string, cost: number): Refused | undefined {
    if (allowanceIn(this.classes, code, this.quotas.controlsPerClass).take(cost)) return undefined;
    return refuse('too-fast', 'This class has had too many controls. Wait a few seconds.');
  }

  refuseSocket({ address }: Account): Refused | undefined {
    if (this.allSockets >= this.quotas.sockets) {
      return refuse(
        'too-many-connections',
        `The server is full: it takes ${this.quotas.sockets} connections.`,
      );
    }
    if ((this.sockets.get(address) ?? 0) < this.quotas.socketsPerAddress) return undefined;
    return refuse(
      'too-many-connections',
      `One address may hold ${this.quotas.socketsPerAddress} connections.`,
    );
  }

  countSocket({ address }: Account, change: 1 | -1): void {
    const count = (this.sockets.get(address) ?? 0) + change;
    if (count === 0) this.sockets.delete(address);
    else this.sockets.set(address, count);
    this.allSockets += change;
  }

  /** Counts a wrong code or secret. Past the limit, the answer no longer says what was wrong. */
  wrongGuess({ account }: Caller, refusal: Refused): Refused {
    const { guessesPerConnection, guessesPerAddress } = this.quotas;
    // Not renewed by each try, or a student who keeps retrying would never get in.
    if (!isSuspect(account)) account.lastWrongGuessAt = time.now();
    return take(account, guessesPerConnection, guessesPerAddress) ? refusal : TOO_MANY_GUESSES;
  }

  /**
   * For a right code. A guesser must not learn of a hit, so it is refused whenever a wrong one would
   * be. It still passes as a connection's one try, if the address has used it before or it
   * is `inUse`: a prankster who has many connections cannot lock the room out of its own lesson.
   */
  async refuseCode(
    caller: Caller,
    code: string,
    inUse?: () => Promise<boolean>,
  ): Promise<Refused | undefined> {
    const { account } = caller;
    const { guessesPerConnection, guessesPerAddress } = this.quotas;
    const passes =
      commonAllowance(account, guessesPerAddress).has(1, shareOf(account, guessesPerConnection)) ||
      (!isSuspect(account) &&
        (this.knownCodes.get(`${account.address} ${code}`) ?? (await inUse?.())));
    // It counts as a wrong guess would, or a guesser could tell the two apart by what comes next.
    if (!passes) return this.wrongGuess(caller, TOO_MANY_GUESSES);
    this.noteCode(caller, code);
    return undefined;
  }

  noteCode({ account: { address } }: Caller, code: string): void {
    this.knownCodes.set(`${address} ${code}`, true);
  }
}

function allowanceIn(kept: LRUCache<string, Allowance>, id: string, rate: Rate): Allowance {
  const allowance = kept.get(id) ?? new Allowance(rate);
  kept.set(id, allowance);
  return allowance;
}

function isSuspect(account: Account): boolean {
  return time.now() - account.lastWrongGuessAt < SUSPECT_MS;
}

function shareOf(account: Account, own: Rate, cost = 1): number {
  return account.allowance(own).has(cost) ? 1 : SHARE_FOR_THE_GREEDY;
}

function commonAllowance(account: Account, rate: Rate): Allowance {
  return (account.shared ?? account).allowance(rate);
}

function take(account: Account, own: Rate, common: Rate, cost = 1): boolean {
  const allowance = commonAllowance(account, common);
  const isAllowed = allowance.has(cost, shareOf(account, own, cost));
  if (isAllowed) allowance.spend(cost);
  // A refused try counts too, so a connection that keeps asking never gets back to the other half.
  account.allowance(own).spend(cost);
  return isAllowed;
}
