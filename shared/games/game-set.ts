import { accept, refuse, required, type Result } from '../basics/result.js';
import type { Editions } from '../engine/edition.js';
import type { Guide } from '../engine/guide.js';
import type { Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { inEdition } from '../levels/in-edition.js';
import type { Referee } from '../referee/referee.js';

/** The version of a game of one's own is a hash, and no less than this. Those of shipped games count up from 1. */
export const FIRST_OWN_VERSION = 1e9;
const MODULE = 'data:text/javascript,';

/** A module's URL holds its text, so a file that is edited meanwhile changes no thread's game. */
export const moduleWith = (text: string): string => MODULE + encodeURIComponent(text);
export const textOfModule = (url: string): string => decodeURIComponent(url.slice(MODULE.length));

export function lacking(id: string) {
  return refuse(
    'no-ruleset',
    `This Mazecast lacks the game "${id}". It opens again when that game is loaded with --game.`,
  );
}

/** The games that a server, a command or a page knows. Only an entry point chooses them. */
export class GameSet {
  /** The newest version of each game. New games and levels use these. */
  readonly rulesets: readonly Ruleset[];
  /** The same, as they read, write and search the course's levels. */
  readonly forLevels: readonly Ruleset[];

  constructor(
    readonly everyVersion: readonly Ruleset[],
    readonly referees: readonly Referee[] = [],
    /** The URLs of the modules that were added. Another thread or a page gets the same set from them. */
    readonly modules: readonly string[] = [],
    /** A course's, where there is one. They hold for levels, and a new game is given them by whoever starts it. */
    readonly editions: Editions = {},
    /** Where the added games have their levels. */
    readonly levelFolders: readonly string[] = [],
  ) {
    for (const [index, { id, version }] of everyVersion.entries()) {
      if (
        everyVersion.slice(0, index).some((other) => other.id === id && other.version === version)
      )
        throw new Error(
          `Version ${version} of "${id}" is listed twice. Raise the newer one's version.`,
        );
    }
    this.rulesets = everyVersion.filter(
      ({ id, version }) =>
        !everyVersion.some((other) => other.id === id && other.version > version),
    );
    this.forLevels = this.rulesets.map((ruleset) => inEdition(ruleset, editions[ruleset.id]));
  }

  withEditions(editions: Editions): GameSet {
    return new GameSet(this.everyVersion, this.referees, this.modules, editions, this.levelFolders);
  }

  /** This set, and the games of these modules too. */
  async with(urls: readonly string[], levelFolders: readonly string[] = []): Promise<GameSet> {
    if (urls.length === 0) return this;
    const { gamesIn } = await import('../own/load.js');
    const added = await Promise.all(urls.map(gamesIn));
    return new GameSet(
      [...this.everyVersion, ...added.flatMap(({ rulesets }) => rulesets)],
      // Forms open on the first, and whoever loads a game means to use it.
      [...added.flatMap(({ referees }) => referees), ...this.referees],
      [...this.modules, ...urls],
      this.editions,
      [...this.levelFolders, ...levelFolders],
    );
  }

  /** By ruleset. */
  get guides(): Record<string, Guide> {
    return Object.fromEntries(this.rulesets.map(({ id, guide }) => [id, guide]));
  }

  findRuleset(id: string): Ruleset | undefined {
    return this.rulesets.find((ruleset) => ruleset.id === id);
  }

  findForLevels(id: string | null): Ruleset | undefined {
    return this.forLevels.find((ruleset) => ruleset.id === id);
  }

  rulesetOf(level: Level): Ruleset {
    return required(this.findRuleset(level.ruleset), `a ruleset called "${level.ruleset}"`);
  }

  /** The rules that a stored game was played by. Any other version would give it another history. */
  findVersion(id: string, version: number): Result<Ruleset, 'no-ruleset'> {
    const found = this.everyVersion.find((each) => each.id === id && each.version === version);
    if (found) return accept(found);
    if (version < FIRST_OWN_VERSION)
      return refuse('no-ruleset', `This Mazecast lacks version ${version} of the game "${id}".`);
    const changed = `The rules of "${id}" have changed since this was stored. It opens again with the game.js that it was played by.`;
    return this.findRuleset(id) ? refuse('no-ruleset', changed) : lacking(id);
  }

  findReferee(id: string): Referee | undefined {
    return this.referees.find(({ ruleset }) => ruleset.id === id);
  }
}
