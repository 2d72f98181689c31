import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Logger } from 'pino';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { isProgram } from '@mazecast/shared/levels/decode';
import { formatProblem } from '@mazecast/shared/levels/problem';
import type { LevelReading } from '@mazecast/shared/levels/read-level';
import { isShortage } from '../basics/failures.js';
import { cannotRead, findLevel, levelNameOf, readAtMost, readSource } from './disk.js';

/** A lone level is a `.txt` file or has no ending. Notes and hidden files lie beside levels too. */
const LONE_LEVEL =
  /^(?!readme|licen[cs]e|notes?\b|#)[^.]*(?<!~)$|^(?!readme|licen[cs]e|notes?\b|~\$).*\.txt$/i;

/** The levels in some folders, as they are on disk now. Of two with one name, the later folder's wins. */
export class LevelFolders {
  private readonly readings = new Map<string, { stamp: string; reading: Promise<LevelReading> }>();
  /** Those that have been reported. */
  private readonly zips = new Set<string>();
  private scanning: Promise<Map<string, string>> | undefined;
  private listing: Promise<Map<string, LevelReading>> | undefined;

  constructor(
    private readonly gameSet: GameSet,
    /** Those that come with the games, and so have the handout's letters. */
    private readonly shipped: readonly string[],
    private readonly folders: readonly string[],
    private readonly log: Logger,
  ) {}

  /** Hand-ins take a search each, so those who ask at once share one. */
  all(): Promise<ReadonlyMap<string, LevelReading>> {
    return (this.listing ??= this.readAll().finally(() => (this.listing = undefined)));
  }

  async names(): Promise<string[]> {
    return [...(await this.paths()).keys()];
  }

  /** A name is only ever compared with what the folders list, so it cannot lead outside them. */
  async find(name: string): Promise<LevelReading | undefined> {
    const paths = await this.paths();
    const isCalled = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
    // A lone file also answers to its whole name, which it is listed by while its stem is taken.
    const listed = paths.has(name)
      ? name
      : ([...paths.keys()].find(isCalled) ??
        [...paths].find(([, path]) => isCalled(basename(path)))?.[0]);
    const path = paths.get(listed ?? '');
    return listed === undefined || path === undefined ? undefined : this.read(listed, path);
  }

  private async readAll(): Promise<Map<string, LevelReading>> {
    const all = new Map<string, LevelReading>();
    for (const [name, path] of await this.paths()) all.set(name, await this.read(name, path));
    return all;
  }

  /** A class that starts all at once shares one look at the disk. */
  private paths(): Promise<Map<string, string>> {
    return (this.scanning ??= this.scan().finally(() => (this.scanning = undefined)));
  }

  private async scan(): Promise<Map<string, string>> {
    const paths = new Map<string, string>();
    for (const folder of [...this.shipped, ...this.folders]) {
      const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) =>
        unlessShortage(error, []),
      );
      const lone = new Map<string, string>();
      for (const entry of entries.filter(({ name }) => !/^(\.|__MACOSX$)/.test(name))) {
        const path = join(folder, entry.name);
        const kind = entry.isSymbolicLink()
          ? await stat(path).catch((error: unknown) => unlessShortage(error, entry))
          : entry;
        if (kind.isDirectory()) paths.set(entry.name, path);
        else if (kind.isFile() && (await isLoneLevel(path))) lone.set(entry.name, path);
        else if (/\.zip$/i.test(entry.name)) this.reportZip(path);
      }
      for (const [file, path] of lone) {
        // Beside a folder of the same name, a file keeps its ending, so that neither is lost.
        const name = levelNameOf(file);
        const isTaken = lone.has(name) || paths.get(name) === join(folder, name);
        paths.set(isTaken ? file : name, path);
      }
    }
    const current = new Set(paths.values());
    for (const path of this.readings.keys()) if (!current.has(path)) this.readings.delete(path);
    return paths;
  }

  private async read(name: string, path: string): Promise<LevelReading> {
    const gameSet = this.shipped.includes(dirname(path))
      ? this.gameSet.withEditions({})
      : this.gameSet;
    try {
      const source = await findLevel(gameSet, path);
      let known = this.readings.get(path);
      if (known?.stamp !== source.stamp) {
        known = {
          stamp: source.stamp,
          reading: readSource(gameSet, { ...source, name }).then((reading) =>
            this.reported(name, reading),
          ),
        };
        this.readings.set(path, known);
      }
      return await known.reading;
    } catch (error) {
      this.readings.delete(path);
      return this.reported(name, unlessShortage(error, cannotRead(name, error)));
    }
  }

  private reportZip(path: string): void {
    if (!this.zips.has(path)) this.log.warn({ path }, 'zip left out: unpack it to offer its level');
    this.zips.add(path);
  }

  private reported(name: string, reading: LevelReading): LevelReading {
    const problems = [...reading.errors, ...reading.warnings].slice(0, 10).map(formatProblem);
    const outcome = reading.level ? 'level loaded with warnings' : 'level not loaded';
    if (problems.length > 0) this.log.warn({ levelName: name, problems }, outcome);
    return reading;
  }
}

async function isLoneLevel(path: string): Promise<boolean> {
  const name = basename(path);
  if (!LONE_LEVEL.test(name)) return false;
  if (name.includes('.')) return true;
  return !isProgram(
    await readAtMost(path, 16).catch((error: unknown) => unlessShortage(error, '')),
  );
}

/** A server that is out of file descriptors must say that it is busy, and not that a level is missing or broken. */
function unlessShortage<Value>(error: unknown, fallback: Value): Value {
  if (isShortage(error)) throw error;
  return fallback;
}
