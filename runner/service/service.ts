import { mkdir, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { unwrap } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { VerdictsSoFar } from '@mazecast/shared/protocol/hand-ins';
import type { CheckResult, Job, RunnerFacts, TerminalNews } from '@mazecast/shared/protocol/jobs';
import { NO_COURSE, parseCourse } from '@mazecast/shared/referee/course';
import { makeReport } from '@mazecast/shared/referee/report';
import { wantedBy } from '@mazecast/shared/referee/rubric';
import { MachineFault } from '../basics/unusable.js';
import { newTemporaryFolder } from '../files/leftovers.js';
import { examineIn, startReferee } from '../referee/hand-in.js';
import { findingsOf } from '../reports/findings.js';
import { Apart } from '../running/apart.js';
import { testMachine } from './self-test.js';
import type { TerminalJob } from './terminal.js';

/** What a runner is told of the installation that it belongs to. */
export interface Settings {
  readonly release: string;
  readonly classic: Level | undefined;
  /** Folders that no program may see. */
  readonly hidden: readonly string[];
  /** How many hand-ins are refereed at once. The default is one for each core. */
  readonly checks?: number | undefined;
}

/** A terminal's program, for whoever passes on the keys. */
export interface RunningTerminal {
  type(text: string): void;
  stop(): void;
  /** It never rejects, and the last news has been `ended`. */
  readonly ended: Promise<void>;
}

const TERMINAL_ENTRY = new URL('./terminal-main.js', import.meta.url);
const CHECKLIST_MS = 4 * 60_000;
const CHECK_MINUTES = 6;
const BYTES_PER_TERMINAL = 256 * 1024 * 1024;
const MOST_TERMINALS = 64;
const OUR_FAULT =
  'The run has ended through a fault of the server, and not of the program. Try again.';

/** Referees and plays the hand-ins that a server sends, however they reach it. */
export class Service {
  private readonly building;
  /** It has loaded its code by the time that a hand-in comes. */
  private spare: ReturnType<typeof startReferee> | undefined;

  private constructor(
    private readonly gameSet: GameSet,
    private readonly settings: Settings,
    readonly facts: RunnerFacts,
    readonly warnings: readonly string[],
  ) {
    this.building = pLimit(facts.checks);
    this.spare = this.newSpare();
  }

  /** It throws `Unusable`, with the cause and the cure, on a machine that must not run hand-ins. */
  static async start(gameSet: GameSet, settings: Settings): Promise<Service> {
    const { checks = availableParallelism() } = settings;
    const hidden = [...settings.hidden, tmpdir()];
    const { languages, warnings } = await testMachine(hidden);
    const terminals = Math.min(MOST_TERMINALS, Math.ceil(totalmem() / BYTES_PER_TERMINAL));
    return new Service(
      gameSet,
      { ...settings, hidden },
      { checks, terminals, languages },
      warnings,
    );
  }

  /** A fault of this machine ends up in the report, where it is marked as one. */
  check(
    job: Job,
    onVerdicts: (soFar: VerdictsSoFar) => void,
    signal: AbortSignal,
  ): Promise<CheckResult> {
    return withFiles(job, async (path) => {
      signal.throwIfAborted();
      const { gameSet } = this;
      const search = this.searchFor(job, path);
      const { referee, course } = search;
      const wanted = wantedBy(referee, course);
      const order = { ...search, gameSet, wanted, timeLimitMs: CHECKLIST_MS };
      const apart = this.spare ?? this.newSpare();
      this.spare = undefined;
      const deadline = AbortSignal.timeout(CHECK_MINUTES * 60_000);
      const over = new AbortController();
      for (const each of [signal, deadline])
        each.addEventListener('abort', () => apart.kill(), { signal: over.signal });
      let sources: CheckResult['sources'] = [];
      const { findings, levels } = await examineIn(apart, {
        ...order,
        onVerdicts,
        onSources: (found) => (sources = found),
      }).catch((error: unknown) => {
        // Each of its steps has a limit of its own, so this takes a machine that is far too busy, or many slow steps.
        const late = new MachineFault(`it took more than ${CHECK_MINUTES} minutes. Try it again.`);
        return { findings: findingsOf(deadline.aborted ? late : error), levels: [] };
      });
      over.abort();
      this.spare ??= this.newSpare();
      return {
        report: { ...makeReport(order, findings, levels) },
        sources,
        course: job.courseNumber,
      };
    });
  }

  play(job: Job, tell: (news: TerminalNews) => void): RunningTerminal {
    let apart: Apart<TerminalNews> | undefined;
    let [isStopped, message] = [false, OUR_FAULT];
    const start = (path: string) =>
      new Promise<{ ended: Promise<unknown> }>((built, fail) => {
        if (isStopped) return built({ ended: Promise.resolve() });
        const { referee, ...search } = this.searchFor(job, path);
        const { ended } = (apart = new Apart(TERMINAL_ENTRY));
        apart.onNews = (news) => {
          if (news.type === 'running') built({ ended });
          if (news.type === 'ended') message = news.message;
          else tell(news);
        };
        const [gameModules, game] = [this.gameSet.modules, referee.ruleset.id];
        apart.send({ ...search, gameModules, game, floors: job.floors } satisfies TerminalJob);
        tell({ type: 'building' });
        ended.then(() => built({ ended }), fail);
      });
    return {
      type: (text) => apart?.send({ text }),
      stop() {
        isStopped = true;
        apart?.kill();
      },
      ended: this.building(() => withFiles(job, start))
        .then(({ ended }) => ended)
        .catch(() => undefined)
        .then(() => tell({ type: 'ended', message })),
    };
  }

  private searchFor({ ruleset, version, course: text }: Job, path: string) {
    const { release, classic, hidden } = this.settings;
    const referee = this.gameSet.findReferee(ruleset);
    if (!referee)
      throw new Error(`This runner lacks the game "${ruleset}". Give it the server's --game.`);
    if (referee.ruleset.version !== (version ?? referee.ruleset.version))
      throw new Error(
        `This runner has other rules of "${ruleset}" than the server. Give both the same --game.`,
      );
    const course =
      text === undefined ? NO_COURSE : unwrap(parseCourse(text, referee, 'The course'));
    return { referee, course, path, command: [], hidden, classic, release, isOnServer: true };
  }

  private newSpare(): ReturnType<typeof startReferee> {
    const apart = startReferee();
    // A check gives way to terminals, and to a server on the same machine.
    apart.lowerPriority();
    const forget = (): unknown => this.spare === apart && (this.spare = undefined);
    apart.ended.then(forget, forget);
    return apart;
  }
}

async function withFiles<Value>(
  { files }: Job,
  use: (folder: string) => Promise<Value>,
): Promise<Value> {
  const folder = newTemporaryFolder();
  try {
    for (const { name, content } of files) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      // A browser does not say which files can be run, and a course may build with ./gradlew.
      const mode = content.startsWith(btoa('#!/')) ? 0o700 : 0o600;
      await writeFile(join(folder, name), content, { encoding: 'base64', mode });
    }
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
