import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { required } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { BoardReader } from '@mazecast/shared/referee/board-reader';
import type { Extras, Habits, Program, Run, Shown } from '@mazecast/shared/referee/program';
import type { Launch } from '../languages/language.js';
import { Conversation, joined, Manners } from './conversation.js';
import type { LevelStyle } from './level-styles.js';
import { wordsOf, type Reply } from './questions.js';
import { Workplace, type Site } from './workplace.js';

/** How to get a program to its first board. */
export interface Approach {
  readonly launch: Launch;
  readonly style: LevelStyle;
  readonly replies: readonly Reply[];
}

/** A run whose opening questions are still to be answered. */
export interface OpenRun extends Run {
  readonly conversation: Conversation;
  reply(reply: Reply, asked: Shown): Promise<Shown>;
}

const MOST_RUNS_AT_ONCE = 12;
/** A program is sleepy once it has been idle for so long, in all and for each key. */
const SLEEPY_MS = { inAll: 1000, aKey: 10 };

/** A student's program, as the probes see it. */
export class StudentProgram implements Program {
  readonly manners: Manners;
  readonly workplace: Workplace;
  isSideBySide = false;
  private hasTriedCopies = false;
  private free: Workplace[];
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly site: Site,
    public approach: Approach,
  ) {
    this.manners = new Manners(new BoardReader(site.ruleset, approach.style.letters));
    this.workplace = new Workplace(site, approach.launch, approach.style);
    this.free = [this.workplace];
  }

  get ruleset(): Ruleset {
    return this.site.ruleset;
  }

  get ownLevels(): readonly Level[] {
    return this.site.ownLevels;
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

  async start(level: Level, extras?: Extras): Promise<Run> {
    const { workplace, release } = await this.borrow();
    const run = await this.begin(workplace, level, extras).catch((error: unknown) => {
      release();
      throw error;
    });
    return { ...run, stop: () => run.stop().finally(release) };
  }

  /** Starts it, and answers none of its questions. */
  async open(given: Level, extras?: Extras, workplace = this.workplace): Promise<OpenRun> {
    const { level, files, path, floors, command } = workplace.provide(given, extras);
    const conversation = new Conversation(
      workplace.settingFor(command),
      level,
      this.manners,
      workplace.site.scratch,
    );
    return {
      level,
      files,
      conversation,
      first: await conversation.begin(),
      press: (key) => conversation.press(key),
      reply: (reply, { text }) => conversation.type(`${wordsOf(reply, text, { floors, path })}\r`),
      stop: () => conversation.stop(),
    };
  }

  /** A copy must draw the level that it is given, which one with a path built into it does not. */
  async spreadIfSleepy(sample: Level): Promise<void> {
    const { idleMs, keys } = this.manners.waited;
    if (this.hasTriedCopies || idleMs < Math.max(SLEEPY_MS.inAll, SLEEPY_MS.aKey * keys)) return;
    this.hasTriedCopies = true;
    const copies = this.workplace.copies(MOST_RUNS_AT_ONCE);
    if (!copies[0]) return;
    const run = await this.begin(copies[0], sample);
    const { rows } = run.first.rows ? run.first : await run.press('d');
    await run.stop();
    if (!rows) return;
    // The original is not run again, since the copies lie within its reach.
    [this.free, this.inTurn.concurrency, this.isSideBySide] = [copies, copies.length, true];
  }

  rest(ms: number): Promise<void> {
    return sleep(ms);
  }

  now(): number {
    return performance.now();
  }

  private async begin(workplace: Workplace, level: Level, extras?: Extras): Promise<Run> {
    const run = await this.open(level, extras, workplace);
    let { first } = run;
    for (const reply of this.approach.replies) {
      // With one floor, a program may have no need to ask how many.
      if (first.hasExited || first.breakdown || first.rows) break;
      first = joined(first, await run.reply(reply, first));
    }
    return { ...run, first: await run.conversation.passPauses(first) };
  }

  private borrow(): Promise<{ workplace: Workplace; release: () => void }> {
    return new Promise((lend) => {
      void this.inTurn(async () => {
        const workplace = required(this.free.pop(), 'a free copy');
        await new Promise<void>((release) => lend({ workplace, release }));
        this.free.push(workplace);
      });
    });
  }
}
