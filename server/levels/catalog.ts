import type { Level } from '../../shared/engine/level.js';
import { accept, refuse } from '../../shared/engine/result.js';
import type { LevelList, LevelSummary } from '../../shared/protocol/bodies.js';
import { RULESETS } from '../../shared/rulesets.js';
import { formatProblem } from '../../shared/text/problem.js';
import type { Problem } from '../../shared/text/problem.js';
import type { Answer, Refused } from '../failures.js';
import type { LevelFolders } from './folders.js';

export interface ChosenLevel {
  readonly level: Level;
  /** The name to look up again for the next game, so that edits to its files show. */
  readonly source?: string | undefined;
  /** Whether strangers may see games on it. */
  readonly isPublic: boolean;
}

export const GUIDES = Object.fromEntries(RULESETS.map(({ id, guide }) => [id, guide]));

/** Every level that a game can be started on. */
export class Catalog {
  constructor(
    private readonly folders: LevelFolders,
    private readonly given: readonly Level[],
  ) {}

  async list(): Promise<LevelList> {
    const onDisk = [...(await this.folders.all()).values()].flatMap(({ level }) => level ?? []);
    const byName = new Map(
      [...onDisk, ...this.given].map((level) => [level.name, summarise(level)]),
    );
    return { levels: [...byName.values()], guides: GUIDES };
  }

  async choose(id: string): Promise<Answer<ChosenLevel>> {
    const given = this.given.find((level) => level.name === id);
    const reading = given ? { level: given, errors: [] } : await this.folders.find(id);
    if (reading?.level) return accept({ level: reading.level, source: id, isPublic: true });
    if (reading) return brokenLevel(reading.errors);
    const names = (await this.list()).levels.slice(0, 12).map((level) => level.id);
    return refuse(
      'no-level',
      `There is no level called ${JSON.stringify(id)}. Try one of: ${names.join(', ')}.`,
    );
  }
}

function summarise({ name, ruleset, floors }: Level): LevelSummary {
  return { id: name, name, ruleset, floors: floors.length, preview: floors[0] ?? [] };
}

export function brokenLevel(errors: readonly Problem[]): Refused {
  const more = errors.length > 3 ? ` There are ${errors.length - 3} more.` : '';
  return refuse(
    'bad-level',
    `The level has errors. ${errors.slice(0, 3).map(formatProblem).join(' ')}${more}`,
  );
}
