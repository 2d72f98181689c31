import { LRUCache } from 'lru-cache';
import { refuse } from '@mazecast/shared/basics/result';
import type { Refused } from './failures.js';
import { Allowance, Allowances } from './limits.js';
import type { Quotas } from './limits.js';

const TOO_MANY_GUESSES = refuse(
  'too-many-guesses',
  'Too many wrong codes have come from your network. Wait a few seconds.',
);

/** Applies the limits that are shared between connections. */
export class Guard {
  private readonly requests;
  private readonly games;
  private readonly allGames;
  private readonly guesses;
  private readonly uploads;
  private readonly knownCodes = new LRUCache<string, true>({
    maxSize: 5000,
    sizeCalculation: () => 1,
  });
  private readonly sockets = new Map<string, number>();
  private allSockets = 0;

  constructor(readonly quotas: Quotas) {
    this.requests = new Allowances(quotas.requestsPerAddress);
    this.games = new Allowances(quotas.gamesPerAddress);
    this.allGames = new Allowance(quotas.games);
    this.guesses = new Allowances(quotas.guessesPerAddress);
    this.uploads = new Allowances(quotas.uploadsPerAddress);
  }

  refuseRequest(address: string): Refused | undefined {
    if (this.requests.of(address).take()) return undefined;
    return refuse('too-fast', 'Too many requests have come from your network. Wait a second.');
  }

  refuseGame(address: string, cost: number): Refused | undefined {
    if (!this.games.of(address).take(cost)) {
      return refuse(
        'too-many-games',
        'Too many games have been started from your network. Wait a few seconds.',
      );
    }
    if (this.allGames.take(cost)) return undefined;
    return refuse('too-many-games', 'The server is starting too many games. Wait a few seconds.');
  }

  /** For levels and classes, which are stored and are rarer than games. */
  refuseUpload(address: string, cost: number): Refused | undefined {
    if (this.uploads.of(address).take(cost)) return undefined;
    return refuse(
      'too-fast',
      'Too many levels and classes have been made from your network. Wait a few seconds.',
    );
  }

  refuseSocket(address: string): Refused | undefined {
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

  countSocket(address: string, change: 1 | -1): void {
    const count = (this.sockets.get(address) ?? 0) + change;
    if (count === 0) this.sockets.delete(address);
    else this.sockets.set(address, count);
    this.allSockets += change;
  }

  /** Counts a wrong code or secret. Past the limit, the answer no longer says what was wrong. */
  wrongGuess(address: string, refusal: Refused): Refused {
    return this.guesses.of(address).take() ? refusal : TOO_MANY_GUESSES;
  }

  /**
   * A guesser must not learn of a hit, so a right code is refused past the limit too. One that the
   * address has used before still passes: a prankster cannot lock the room out of its own lesson.
   */
  refuseCode(address: string, code: string): Refused | undefined {
    if (!this.knownCodes.get(`${address} ${code}`) && !this.guesses.of(address).has())
      return TOO_MANY_GUESSES;
    this.noteCode(address, code);
    return undefined;
  }

  noteCode(address: string, code: string): void {
    this.knownCodes.set(`${address} ${code}`, true);
  }
}
