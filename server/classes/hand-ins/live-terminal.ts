import type { Request } from '@mazecast/shared/protocol/client-messages';
import type { TerminalNews } from '@mazecast/shared/protocol/jobs';
import type { Message } from '@mazecast/shared/protocol/server-messages';
import { SIZES } from '../../basics/limits.js';
import type { Connection } from '../../games/publishing.js';
import type { RemoteTerminal } from '../../runners/runners.js';
import type { TerminalCast } from './terminal-cast.js';

interface Setting {
  readonly ruleset: string;
  readonly shareUrl: string;
  /** Keys are then thrown away. */
  readonly isPaused: () => boolean;
  readonly open: (onNews: (news: TerminalNews) => void) => RemoteTerminal;
  /** Given where the run is a cast. */
  readonly cast?: ((tell: LiveTerminal['change']) => TerminalCast) | undefined;
}

/** For a client that comes back, or whose link is slow. */
const KEPT_OUTPUT = 64 * 1024;
const MINUTE_MS = 60_000;
const AWAY_MS = 30_000;

/** One run of a hand-in. It outlasts its connection for a while, since a phone's link comes and goes. */
export class LiveTerminal {
  /** When it ended. */
  endedAt: number | undefined;
  private standing: Message<'terminal'> = {
    type: 'terminal',
    state: 'waiting',
    typed: 0,
    broken: [],
  };
  private readonly remote: RemoteTerminal;
  private readonly cast: TerminalCast | undefined;
  private viewer: { readonly connection: Connection; sent: number } | undefined;
  private output = { text: '', end: 0 };
  private readonly startedAt = Date.now();
  private usedAt = Date.now();
  private leftAt = Date.now();

  constructor(private readonly setting: Setting) {
    this.cast = setting.cast?.(this.change);
    this.remote = setting.open((news) => this.receive(news));
  }

  /** What `run` is answered with. */
  get news(): Message<'terminal'> {
    return this.standing;
  }

  /** `from` is how much output the client has. */
  attach(connection: Connection, from: number): void {
    this.viewer = { connection, sent: from };
    this.flush();
  }

  detach(connection: Connection): void {
    if (this.viewer?.connection === connection)
      [this.viewer, this.leftAt] = [undefined, Date.now()];
  }

  type({ text, at = this.standing.typed }: Request<'input'>): void {
    const { typed, state } = this.standing;
    const fresh = text.slice(Math.max(0, typed - at));
    this.standing = { ...this.standing, typed: Math.max(typed, at + text.length) };
    this.usedAt = Date.now();
    if (fresh !== '' && state === 'running' && !this.setting.isPaused()) this.remote.type(fresh);
  }

  /** For once a second. */
  keepLimits(): void {
    const { terminalIdleMinutes: idle, terminalMinutes: most } = SIZES;
    const now = Date.now();
    this.flush();
    if (!this.viewer && now - this.leftAt > AWAY_MS)
      void this.end('The program was stopped, because the connection was lost for 30 seconds.');
    else if (now - this.usedAt > idle * MINUTE_MS)
      void this.end(`The program was stopped, because nothing was typed for ${idle} minutes.`);
    else if (now - this.startedAt > most * MINUTE_MS)
      void this.end(`The program was stopped, because a run may take ${most} minutes.`);
  }

  async end(message: string): Promise<void> {
    if (this.endedAt !== undefined) return;
    this.endedAt = Date.now();
    this.remote.stop();
    await this.cast?.end();
    this.flush(true);
    this.change({ state: 'ended', message });
  }

  private readonly change = (change: Partial<Message<'terminal'>>): void => {
    const next = { ...this.standing, ...change };
    this.standing = { ...next, link: next.game && `${this.setting.shareUrl}/watch/${next.game}` };
    this.viewer?.connection.send(this.standing);
  };

  private receive(news: TerminalNews): void {
    switch (news.type) {
      case 'building':
        return this.change({ state: 'building' });
      case 'running':
        this.usedAt = Date.now();
        return this.change({
          state: 'running',
          needsEnter: news.needsEnter,
          levelFile: news.levelFile,
        });
      case 'output': {
        const { text, end } = this.output;
        this.output = { text: (text + news.text).slice(-KEPT_OUTPUT), end: end + news.text.length };
        return this.flush();
      }
      case 'level':
        return this.cast?.begin({
          name: news.name,
          ruleset: this.setting.ruleset,
          floors: news.floors,
        });
      case 'turn':
        return this.cast?.send(news);
      case 'broken':
        return this.change({ broken: news.broken });
      case 'ended':
        return void this.end(news.message);
    }
  }

  private flush(isLast = false): void {
    const { viewer, output } = this;
    if (!viewer || viewer.sent >= output.end || (viewer.connection.isBehind && !isLast)) return;
    const text = output.text.slice(viewer.sent - output.end);
    viewer.sent = output.end;
    viewer.connection.send({ type: 'output', at: output.end - text.length, text });
  }
}
