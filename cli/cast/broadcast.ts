import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { MazecastError, type CastGame, type Client, type StartOptions } from '@mazecast/client';
import { CLASSIC } from '@mazecast/runner/cast/candidates';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { counted } from '@mazecast/shared/basics/text';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { CastTurn } from '@mazecast/shared/referee/cast-judge';
import { hasCode } from '../class/joining.js';
import { uploadLevel } from '../levels.js';
import { recall, remember } from '../memory.js';
import { complain } from '../terminal/text.js';

const FOR_EVER = { timeoutMs: Infinity };
const RETRY_MS = 1000;
const PASSING = ['unreachable', 'timeout', 'busy', 'store-away', 'too-fast', 'too-many-games'];
/** Once the program has ended, the server gets this long for each turn that waits. */
const PATIENCE_MS = 60_000;

/** Sends a program's turns to the server, in order. Nothing here keeps the program waiting. */
export class Broadcast {
  private readonly queue = new TaskQueue();
  private readonly leaving = new AbortController();
  private waiting = 0;
  private isUnused = true;
  /** Set when the server has refused the current cast for good. */
  private isRefused = false;

  private constructor(
    private readonly gameSet: GameSet,
    private readonly client: Client,
    private readonly options: StartOptions,
    private cast: CastGame,
    private level: Level,
  ) {}

  /** `level` is the one that the program is most likely to draw. */
  static async open(
    gameSet: GameSet,
    client: Client,
    options: StartOptions,
    level: Level,
  ): Promise<Broadcast> {
    const cast = await startCast(gameSet, client, options, level);
    return new Broadcast(gameSet, client, options, cast, level);
  }

  get link(): string {
    return this.cast.joined.link;
  }

  /** False while a class has watching off, when its links open for the instructor alone. */
  async isWatchable(): Promise<boolean> {
    if (this.options.class === undefined) return true;
    const news = await this.cast
      .waitFor('class', undefined, { timeoutMs: RETRY_MS })
      .catch(() => undefined);
    return news?.watching ?? true;
  }

  /** For a second game, or a first one on another level. The audience comes along. */
  begin(level: Level): void {
    if (this.isUnused && level === this.level) return;
    this.level = level;
    const options = { ...this.options, requestId: randomUUID() };
    this.inTurn(async () => {
      const next = await this.persist(() => startCast(this.gameSet, this.client, options, level));
      this.cast.close();
      [this.cast, this.isRefused] = [next, false];
    });
  }

  send(turn: CastTurn): void {
    this.isUnused = false;
    this.inTurn(() => (this.isRefused ? undefined : this.cast.send(turn, FOR_EVER)));
  }

  /** False if the server does not have all the turns. */
  async finish(): Promise<boolean> {
    const done = this.queue.run(() => Promise.resolve(true));
    const isDoneWithin = (ms: number) => Promise.race([done, sleep(ms, false, { ref: false })]);
    if (!(await isDoneWithin(RETRY_MS)))
      complain(
        `Waiting for the server, which lacks ${counted(this.waiting, 'turn')}. Ctrl-C gives up.`,
      );
    for (let before = Infinity; this.waiting < before && this.waiting > 0;) {
      before = this.waiting;
      await isDoneWithin(PATIENCE_MS);
    }
    const lost = this.waiting;
    this.leaving.abort();
    if (lost > 0)
      complain(
        `The server did not come back, so the cast lacks its last ${counted(lost, 'turn')}.`,
      );
    return lost === 0 && !this.isRefused;
  }

  private inTurn(task: () => Promise<unknown> | undefined): void {
    this.waiting++;
    void this.queue.run(async () => {
      try {
        if (!this.leaving.signal.aborted) await task();
      } catch (error) {
        if (this.leaving.signal.aborted) return;
        if (!(error instanceof MazecastError)) throw error;
        this.isRefused = true;
        complain(
          `\nThe cast has stopped, and your program goes on. ${this.cast.board.reason ? (this.cast.board.events.at(-1)?.text ?? '') : error.message}`,
        );
      }
      this.waiting--;
    });
  }

  private async persist<Value>(attempt: () => Promise<Value>): Promise<Value> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!hasCode(error, ...PASSING)) throw error;
        await sleep(RETRY_MS, undefined, { signal: this.leaving.signal });
      }
    }
  }
}

/** A level is uploaded once, and not on each run, since a whole lab shares one address's allowance. */
async function startCast(
  gameSet: GameSet,
  client: Client,
  options: StartOptions,
  level: Level,
): Promise<CastGame> {
  const { api } = client;
  const [castId, levelId] = [
    [api.url, level.ruleset, process.cwd()],
    [api.url, level.floors],
  ];
  const isInClass = options.class !== undefined;
  const after = isInClass ? undefined : recall('cast', castId);
  const startOn = (id: string): Promise<CastGame> => client.cast({ ...options, level: id, after });
  const upload = async (): Promise<CastGame> => {
    const id = await uploadLevel(gameSet, client, level);
    remember('level', levelId, { id });
    return startOn(id);
  };
  const known = level.name === CLASSIC ? CLASSIC : recall('level', levelId)?.id;
  const cast = await (known === undefined
    ? upload()
    : startOn(known).catch((error: unknown) => {
        if (hasCode(error, 'no-level')) return upload();
        throw error;
      }));
  if (!isInClass) remember('cast', castId, { game: cast.id, token: cast.token });
  return cast;
}
