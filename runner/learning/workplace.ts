import { basename, dirname, join } from 'node:path';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { Extras } from '@mazecast/shared/referee/program';
import type { Launch } from '../languages/language.js';
import { confined, type Confinement, type Setting } from '../running/sandbox.js';
import { adapt, NUMBER, textsOf, type LevelStyle } from './level-styles.js';

/** Where a program is run. */
export interface Site extends Confinement {
  readonly ruleset: Ruleset;
  /** The hand-in's own level files, which make way for each probe's. */
  readonly ownFiles: readonly string[];
  readonly ownLevels: readonly Level[];
}

const NAMED_FILE = 'another_maze.txt';

/** One copy of a built hand-in. It holds one level at a time, so it serves one run at a time. */
export class Workplace {
  private written: readonly string[];

  /** `{level}` and `{floors}` in the launch's command are filled in. */
  constructor(
    readonly site: Site,
    private readonly launch: Launch,
    private readonly style: LevelStyle,
  ) {
    this.written = site.ownFiles;
  }

  /** Puts a level where the program reads it, and gives the command that plays it. */
  provide(given: Level, { argument, namedLevel }: Extras = {}) {
    this.site.scratch.disk.check();
    this.clear();
    const level = adapt(given, this.style);
    const files = this.write(level, this.style.paths);
    const [path = ''] = Object.keys(files);
    const floors = `${level.floors.length}`;
    const usual = this.launch.command.map((each) =>
      each.replaceAll('{level}', path).replaceAll('{floors}', floors),
    );
    const command = [
      ...(namedLevel ? this.naming(namedLevel, usual) : usual),
      ...(argument === undefined ? [] : [argument]),
    ];
    return { level, files, path, floors, command };
  }

  settingFor(command: readonly string[]): Setting {
    return confined(command, this.launch.cwd, this.site);
  }

  /** Takes the level files away again. */
  clear(): void {
    for (const path of this.written) this.site.scratch.put(path);
    this.written = [];
  }

  /** The same in new folders, as many as there is room for. No program may be running. */
  copies(most: number): Workplace[] {
    const { site, launch, style } = this;
    this.clear();
    return site.scratch.copies(most).map((scratch) => {
      const moved = (text: string): string => text.replaceAll(site.scratch.root, scratch.root);
      return new Workplace(
        { ...site, scratch, ownFiles: [] },
        { command: launch.command.map(moved), cwd: moved(launch.cwd) },
        { ...style, paths: style.paths.map(moved) },
      );
    });
  }

  /** The new file's name takes the place of any other in the command, or else is added to it. */
  private naming(level: Level, command: readonly string[]): string[] {
    const paths = new Set(this.style.paths.map((path) => join(dirname(path), NAMED_FILE)));
    this.write(level, [...paths]);
    const named = command.map((each) => each.replace(/[\w.-]+\.txt\b/, NAMED_FILE));
    return named.join() === command.join() ? [...command, NAMED_FILE] : named;
  }

  /** Gives each file's text by its name. */
  private write(level: Level, places: readonly string[]): Record<string, string> {
    const { scratch, ruleset } = this.site;
    const files = textsOf(level, ruleset, this.style).map((text, index): [string, string] => {
      const paths = places.map((path) => path.replace(NUMBER, `${index + 1}`));
      const content = this.style.isUtf16 ? Buffer.from(`\ufeff${text}`, 'utf16le') : text;
      for (const path of paths) scratch.put(path, content);
      this.written = [...this.written, ...paths];
      return [basename(paths[0] ?? ''), text];
    });
    return Object.fromEntries(files);
  }
}
