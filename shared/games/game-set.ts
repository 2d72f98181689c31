import { accept, refuse, required, type Result } from '../basics/result.js';
import type { Guide } from '../engine/guide.js';
import type { Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Referee } from '../referee/referee.js';

/** What a module exports in order to add games to a set. */
interface GameModule {
  readonly rulesets: readonly Ruleset[];
  readonly referees?: readonly Referee[];
}

/** The games that a server, a command or a page knows. Only an entry point chooses them. */
export class GameSet {
  /** The newest version of each game. New games and levels use these. */
  readonly rulesets: readonly Ruleset[];

  constructor(
    readonly everyVersion: readonly Ruleset[],
    readonly referees: readonly Referee[] = [],
    /** The URLs of the modules that were added. Another thread or a page gets the same set from them. */
    readonly modules: readonly string[] = [],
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
  }

  /** This set, and the games of these modules too. */
  async with(urls: readonly string[]): Promise<GameSet> {
    if (urls.length === 0) return this;
    const added = await Promise.all(urls.map((url) => import(url) as Promise<GameModule>));
    return new GameSet(
      [...this.everyVersion, ...added.flatMap(({ rulesets }) => rulesets)],
      [...this.referees, ...added.flatMap(({ referees = [] }) => referees)],
      [...this.modules, ...urls],
    );
  }

  /** By ruleset. */
  get guides(): Record<string, Guide> {
    return Object.fromEntries(this.rulesets.map(({ id, guide }) => [id, guide]));
  }

  findRuleset(id: string): Ruleset | undefined {
    return this.rulesets.find((ruleset) => ruleset.id === id);
  }

  rulesetOf(level: Level): Ruleset {
    return required(this.findRuleset(level.ruleset), `a ruleset called "${level.ruleset}"`);
  }

  /** The rules that a stored game was played by. Any other version would give it another history. */
  findVersion(id: string, version: number): Result<Ruleset, 'no-ruleset'> {
    const found = this.everyVersion.find((each) => each.id === id && each.version === version);
    return found
      ? accept(found)
      : refuse('no-ruleset', `This Mazecast lacks version ${version} of the game "${id}".`);
  }

  findReferee(id: string): Referee | undefined {
    return this.referees.find(({ ruleset }) => ruleset.id === id);
  }
}
