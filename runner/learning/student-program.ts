import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { BoardReader } from '@mazecast/shared/referee/board-reader';
import type { Habits, Program, Run, Shown } from '@mazecast/shared/referee/program';
import type { Scratch } from '../files/scratch.js';
import type { Launch } from '../languages/language.js';
import { Display } from '../running/display.js';
import { confined, type Confinement } from '../running/sandbox.js';
import { TURN_LIMITS } from '../running/supervisor.js';
import { Terminal } from '../running/terminal.js';
import type { Patience } from '../running/waiting.js';
import { adapt, NUMBER, textsOf, type LevelStyle } from './level-styles.js';
import type { Reply } from './questions.js';

/** Where a program is run. */
export interface Site {
  readonly ruleset: Ruleset;
  readonly scratch: Scratch;
  readonly confinement: Confinement;
  /** The hand-in's own level files, which make way for each probe's. */
  readonly ownFiles: readonly string[];
}

/** How to get a program to its first board. */
export interface Approach {
  /** `{level}` and `{floors}` in its command are filled in. */
  readonly launch: Launch;
  readonly style: LevelStyle;
  readonly replies: readonly Reply[];
}

const MOST_FLOORS = 3;

/** One run, in which any text can be typed. */
export interface OpenRun extends Run {
  type(input: string, patience?: Patience): Promise<Shown>;
  reply(reply: Reply): Promise<Shown>;
}

/** A student's program, as the probes see it. */
export class StudentProgram implements Program {
  readonly reader: BoardReader;
  /** False for a program that takes each key as it is pressed. */
  needsEnter = true;
  /** The last line of an ordinary turn. */
  prompt: string | undefined;
  /** For the benchmark: the keys pressed, and the time spent waiting for their answers. */
  readonly waited = { keys: 0, ms: 0 };

  constructor(
    private readonly site: Site,
    public approach: Approach,
  ) {
    this.reader = new BoardReader(site.ruleset, approach.style.letters);
  }

  get habits(): Habits {
    const { launch, style, replies } = this.approach;
    const isArgument = launch.command.some((argument) => argument.includes('{floors}'));
    return {
      floorCount: replies.includes('count') ? 'asked' : isArgument ? 'argument' : 'neither',
      hasTxtEnding: /\.txt$/i.test(style.paths[0] ?? ''),
      countsNewline: style.extraWidth > 0,
      isOtherTerm: Object.keys(this.site.ruleset.format.aliases).some((alias) =>
        Object.values(style.letters).includes(alias),
      ),
    };
  }

  async start(level: Level, extraArgument?: string): Promise<Run> {
    const run = await this.open(level, extraArgument);
    let { first } = run;
    for (const reply of this.approach.replies) {
      // With one floor, a program may have no need to ask how many.
      if (first.hasExited || first.breakdown || first.rows) break;
      const { text } = first;
      first = await run.reply(reply);
      first = { ...first, text: `${text}\n${first.text}`.trim() };
    }
    return { ...run, first };
  }

  /** Puts a level where the program reads it, and gives the command that plays it. */
  provide(given: Level) {
    const { launch, style } = this.approach;
    const level = adapt(given, style);
    const files = this.write(level);
    const [path = ''] = Object.keys(files);
    const floors = `${level.floors.length}`;
    const command = launch.command.map((argument) =>
      argument.replaceAll('{level}', path).replaceAll('{floors}', floors),
    );
    return { level, files, path, floors, command };
  }

  /** Starts it, and answers none of its questions. */
  async open(given: Level, extraArgument?: string): Promise<OpenRun> {
    const { launch } = this.approach;
    const { level, files, path, floors, command } = this.provide(given);
    const terminal = new Terminal(
      confined(
        [...command, ...(extraArgument === undefined ? [] : [extraArgument])],
        launch.cwd,
        this.site.confinement,
      ),
      TURN_LIMITS,
    );
    const display = new Display();
    const type = async (
      input: string,
      patience: Patience = { prompt: this.prompt },
    ): Promise<Shown> => {
      const { text, status, breakdown } = await terminal.answer(input, patience);
      const lines = await display.linesOf(
        text.startsWith(input) ? text.slice(input.trim().length) : text,
      );
      const { rows, drawn, rest = lines } = this.reader.read(lines, level.floors) ?? {};
      const kept = rest
        .filter((line) => line.trim() !== '')
        .join('\n')
        .replaceAll(`${this.site.scratch.folder}/`, '');
      return { rows, drawn, text: kept, hasExited: status !== undefined, breakdown };
    };
    const press = async (key: string): Promise<Shown> => {
      const startedAt = performance.now();
      const shown = await type(this.needsEnter || key === '' ? `${key}\r` : key);
      this.waited.keys++;
      this.waited.ms += performance.now() - startedAt;
      return shown;
    };
    const answers: Record<Reply, string> = {
      count: floors,
      path,
      name: 'Hero',
      one: '1',
      yes: 'y',
      enter: '',
      'any-key': 'x',
      move: 'd',
    };
    const stop = (): Promise<void> => terminal.stop().finally(() => display.close());
    return {
      level,
      files,
      first: await type(''),
      type,
      press,
      stop,
      reply: (reply) => type(`${answers[reply]}\r`),
    };
  }

  rest(ms: number): Promise<void> {
    return sleep(ms);
  }

  now(): number {
    return performance.now();
  }

  /** Takes the level files away again, so that another style can be tried. */
  clear(): void {
    for (let floor = 1; floor <= MOST_FLOORS; floor++)
      for (const path of this.approach.style.paths)
        this.site.scratch.put(path.replace(NUMBER, `${floor}`));
  }

  /** Gives each file's text by its name. */
  private write(level: Level): Record<string, string> {
    const { scratch, ruleset, ownFiles } = this.site;
    const { style } = this.approach;
    for (const path of ownFiles) scratch.put(path);
    this.clear();
    const files = textsOf(level, ruleset, style).map((text, index): [string, string] => {
      const paths = style.paths.map((path) => path.replace(NUMBER, `${index + 1}`));
      for (const path of paths) scratch.put(path, text);
      return [basename(paths[0] ?? ''), text];
    });
    return Object.fromEntries(files);
  }
}
