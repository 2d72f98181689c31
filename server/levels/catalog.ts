import { oncePer } from '@mazecast/shared/basics/once';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { spelledRows } from '@mazecast/shared/engine/edition';
import type { Level } from '@mazecast/shared/engine/level';
import { Random } from '@mazecast/shared/engine/random';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { FIRST_OWN_VERSION, lacking, type GameSet } from '@mazecast/shared/games/game-set';
import { formatProblem, type Problem } from '@mazecast/shared/levels/problem';
import type { LevelList, LevelSummary } from '@mazecast/shared/protocol/bodies';
import type { Caller } from '../basics/caller.js';
import type { Answer, Refused } from '../basics/failures.js';
import type { Workers } from '../workers/workers.js';
import type { LevelFolders } from './folders.js';
import type { Uploads } from './uploads.js';

export interface ChosenLevel {
  readonly level: Level;
  /** The name to look up again for the next game, so that edits to its files show. */
  readonly source?: string | undefined;
  /** Whether strangers may see games on it. */
  readonly isPublic: boolean;
}

interface Sources {
  readonly gameSet: GameSet;
  readonly given: readonly Level[];
  readonly folders: LevelFolders;
  readonly uploads: Uploads;
  readonly workers: Workers;
  readonly newSeed: () => string;
  /** A fixed seed must give the level that `mazecast new` gives for it. */
  readonly isSeedFixed: boolean;
}

const GENERATING_MS = 15;

const randomName = (ruleset: Ruleset): string => `random-${ruleset.id}`;

/** Shown in the lobby, for a taste of what the generator draws. */
const samplesOf = oncePer(({ rulesets }: GameSet) =>
  rulesets.flatMap((ruleset): LevelSummary[] => {
    const { generator } = ruleset;
    if (!generator) return [];
    const floors = generator.draw(
      { ...generator.usual, difficulty: 'normal' },
      Random.fromSeed('sample'),
    );
    return [
      { ...summarise({ name: randomName(ruleset), ruleset: ruleset.id, floors }), random: true },
    ];
  }),
);

/** Every level that a game can be started on. */
export class Catalog {
  constructor(private readonly sources: Sources) {}

  async list(): Promise<LevelList> {
    const { gameSet, folders, given } = this.sources;
    const onDisk = [...(await folders.all()).values()].flatMap(({ level }) => level ?? []);
    const byName = new Map([...onDisk, ...given].map((level) => [level.name, summarise(level)]));
    const { editions, forLevels } = gameSet;
    // The lobby follows the order of the guides.
    const isOwn = ({ version }: Ruleset): number => Number(version >= FIRST_OWN_VERSION);
    const ownFirst = forLevels.toSorted((a, b) => isOwn(b) - isOwn(a));
    const all = [...byName.values(), ...samplesOf(gameSet).filter(({ id }) => !byName.has(id))];
    return {
      levels: all.map((each) => ({
        ...each,
        preview: spelledRows(each.preview, editions[each.ruleset]?.letters),
      })),
      guides: Object.fromEntries(ownFirst.map(({ id, guide }) => [id, guide])),
      ...(Object.keys(editions).length > 0 && { editions }),
    };
  }

  /** For a new game: a random level is drawn afresh. */
  async choose(id: string, caller: Caller): Promise<Answer<ChosenLevel>> {
    const { gameSet, uploads, workers, newSeed, isSeedFixed } = this.sources;
    const found = await this.find(id);
    if (found.ok && !found.value.isPublic) await uploads.noteUse(id);
    const ruleset = gameSet.rulesets.find((each) => each.generator && randomName(each) === id);
    if (found.ok || !ruleset) return found;
    // The level's seed is its own: the board is public, and must say nothing about the game's.
    const order = {
      ruleset: ruleset.id,
      seed: newSeed(),
      inHaste: !isSeedFixed,
      editions: gameSet.editions,
    };
    const made = await workers.run('generate', order, { caller, costMs: GENERATING_MS });
    return made.ok ? accept({ level: made.value, isPublic: true }) : made;
  }

  async find(id: string): Promise<Answer<ChosenLevel>> {
    const { given, folders, uploads } = this.sources;
    const inline = given.find((level) => level.name === id);
    const reading = inline ? { level: inline, errors: [] } : await folders.find(id);
    if (reading)
      return reading.level
        ? accept({ level: reading.level, source: id, isPublic: true })
        : brokenLevel(reading.errors);
    const uploaded = await uploads.find(id);
    if (uploaded && !this.sources.gameSet.findRuleset(uploaded.ruleset))
      return lacking(uploaded.ruleset);
    if (uploaded) return accept({ level: uploaded, source: id, isPublic: false });
    const names = [...(await folders.names()), ...given.map(({ name }) => name)].slice(0, 12);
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
