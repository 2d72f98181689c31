import type {
  BoardList,
  GameDetail,
  GameList,
  LevelDetail,
  LevelList,
  LevelUpload,
  Review,
  UploadedLevel,
} from '@mazecast/shared/protocol/bodies';
import type {
  ClassFacts,
  Classmates,
  EnrolledStudent,
  HandRequest,
  NewStudent,
  ReleasedNames,
  SpotlightGame,
} from '@mazecast/shared/protocol/class-bodies';
import type { ClassControl } from '@mazecast/shared/protocol/class-controls';
import type { ErrorCode } from '@mazecast/shared/protocol/errors';
import type { Replay } from '@mazecast/shared/protocol/replay';
import { adviceOnCertificate, MazecastError, type WaitOptions } from './errors.js';

export interface CallOptions extends WaitOptions {
  /** An instructor's key or a student's token, where a class asks for one. */
  readonly key?: string | undefined;
}

/** The routes that the page needs from its first load on. */
export class BasicApi {
  constructor(
    /** Without a final slash. */
    readonly url: string,
    private readonly timeoutMs = 10_000,
  ) {}

  levels(options?: CallOptions): Promise<LevelList> {
    return this.json('GET', 'levels', options);
  }

  level(id: string, options?: CallOptions): Promise<LevelDetail> {
    return this.json('GET', `levels/${encodeURIComponent(id)}`, options);
  }

  /** A level with errors is refused as `bad-level`, with the whole report in the error's `details`. */
  upload(level: LevelUpload, options?: CallOptions): Promise<UploadedLevel> {
    return this.json('POST', 'levels', options, level);
  }

  games(options?: CallOptions): Promise<GameList> {
    return this.json('GET', 'games', options);
  }

  game(id: string, options?: CallOptions): Promise<GameDetail> {
    return this.json('GET', `games/${encodeURIComponent(id)}`, options);
  }

  /** The boards of those turns, both ends included, of a live or finished game. */
  boards(id: string, from: number, to: number, options?: CallOptions): Promise<BoardList> {
    return this.json(
      'GET',
      `games/${encodeURIComponent(id)}/boards?from=${from}&to=${to}`,
      options,
    );
  }

  replay(id: string, options?: CallOptions): Promise<Replay> {
    return this.json('GET', `games/${encodeURIComponent(id)}/replay`, options);
  }

  review(id: string, options?: CallOptions): Promise<Review> {
    return this.json('GET', `games/${encodeURIComponent(id)}/review`, options);
  }

  classFacts(code: string, options?: CallOptions): Promise<ClassFacts> {
    return this.json('GET', classPath(code), options);
  }

  /** `key` may be a student's token. */
  classmates(code: string, key: string, options?: WaitOptions): Promise<Classmates> {
    return this.json('GET', `${classPath(code)}/classmates`, { ...options, key });
  }

  async control(
    code: string,
    key: string,
    control: ClassControl,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('POST', `${classPath(code)}/controls`, { ...options, key }, control);
  }

  /** `id` is from `shareSpotlight`. */
  spotlight(id: string, options?: WaitOptions): Promise<SpotlightGame> {
    return this.json('GET', `spotlights/${encodeURIComponent(id)}`, options);
  }

  /** Takes a name without starting a game. With a student's token as `key`, it says whose that is. */
  enrol(code: string, student: NewStudent, options?: CallOptions): Promise<EnrolledStudent> {
    return this.json('POST', `${classPath(code)}/students`, options, student);
  }

  /** The released names that somebody who typed `name` may have meant. */
  releasedNames(code: string, name: string, options?: WaitOptions): Promise<ReleasedNames> {
    const query = new URLSearchParams({ like: name }).toString();
    return this.json('GET', `${classPath(code)}/released-names?${query}`, options);
  }

  async setHand(
    code: string,
    token: string,
    hand: HandRequest,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('POST', `${classPath(code)}/hand`, { ...options, key: token }, hand);
  }

  /** Releases the student's own name. */
  async leave(code: string, token: string, options?: WaitOptions): Promise<void> {
    await this.json('POST', `${classPath(code)}/leave`, { ...options, key: token });
  }

  protected async json<Body>(...call: Parameters<BasicApi['bytes']>): Promise<Body> {
    return JSON.parse(decode(await this.bytes(...call))) as Body;
  }

  protected async bytes(
    method: string,
    path: string,
    options: CallOptions = {},
    body?: object,
  ): Promise<ArrayBuffer> {
    const { key, signal, timeoutMs = this.timeoutMs } = options;
    signal?.throwIfAborted();
    // By hand, since the oldest browsers that the page supports lack `AbortSignal.any`.
    const either = new AbortController();
    const abort = (): void => either.abort();
    const timeout = timeoutMs === Infinity ? undefined : AbortSignal.timeout(timeoutMs);
    for (const each of [signal, timeout]) each?.addEventListener('abort', abort);
    const headers = {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(body && { 'Content-Type': 'application/json' }),
    };
    let response: Response;
    let bytes: ArrayBuffer;
    try {
      response = await fetch(`${this.url}/api/${path}`, {
        method,
        headers,
        body: body && JSON.stringify(body),
        signal: either.signal,
      });
      bytes = await response.arrayBuffer();
    } catch (error) {
      signal?.throwIfAborted();
      if (timeout?.aborted)
        throw new MazecastError('timeout', `Waited ${timeoutMs} ms for ${this.url}.`);
      // Node gives the true cause beneath "fetch failed". A browser gives none.
      const cause = (error as { cause?: Error }).cause?.message;
      const why = cause ? `: ${cause}${adviceOnCertificate(cause)}` : '.';
      throw new MazecastError('unreachable', `Cannot reach ${this.url}${why}`, error);
    } finally {
      for (const each of [signal, timeout]) each?.removeEventListener('abort', abort);
    }
    if (response.ok) return bytes;
    throw (
      refusalIn(decode(bytes)) ??
      new MazecastError('unreachable', `${this.url} answered with HTTP ${response.status}.`)
    );
  }
}

/** `Response.text` would drop the byte-order mark that Excel needs on a CSV file. */
export function decode(bytes: ArrayBuffer): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

export function classPath(code: string): string {
  return `classes/${encodeURIComponent(code)}`;
}

/** A proxy in front of a stopped server answers with a page of its own. */
function refusalIn(text: string): MazecastError | undefined {
  try {
    const body = JSON.parse(text) as { code?: ErrorCode; message?: string };
    return body.code && body.message ? new MazecastError(body.code, body.message, body) : undefined;
  } catch {
    return undefined;
  }
}
