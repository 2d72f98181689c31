import { required } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { LONGEST_INPUT } from '@mazecast/shared/protocol/constants';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { newRequestId, type BasicClient } from './basic-client.js';
import { MazecastError, type WaitOptions } from './errors.js';
import { Session, type SessionOptions } from './session.js';

export type RunOptions = Pick<Request<'run'>, 'class' | 'key' | 'handIn' | 'rule'>;

const KEPT_OUTPUT = 256 * 1024;

/** @internal Apart from `BasicClient`, so that the page loads it only with a terminal. */
export function runHandIn(
  client: BasicClient,
  run: RunOptions,
  options?: WaitOptions,
): Promise<TerminalSession> {
  const request = { ...run, type: 'run', requestId: newRequestId() } as const;
  return client.open(new TerminalSession(client.socketUrl, request, client.options), options);
}

/** A hand-in's program, as it runs on the server. A lost connection loses no key and no output. */
export class TerminalSession extends Session {
  /** The end of what the program has printed. */
  output = '';
  private typed = '';
  private printed = 0;

  constructor(
    url: string,
    private readonly request: Request<'run'>,
    options: SessionOptions,
  ) {
    super(url, request, options);
  }

  get terminal(): Message<'terminal'> {
    return required(this.latest('terminal'), 'the run to have begun');
  }

  /** Enter is "\r". */
  type(text: string): void {
    this.typed += text;
    if (this.state === 'connected') this.sendFrom(this.typed.length - text.length);
  }

  /** Ends the program. */
  async stop(options: WaitOptions = {}): Promise<void> {
    const error = await this.tell({ type: 'stop' }, options);
    if (error) throw new MazecastError(error.code, error.message);
  }

  /** Stops the program too, which the server would otherwise keep for half a minute. */
  override close(): void {
    if (this.state === 'connected') this.link.send({ type: 'stop' });
    super.close();
  }

  protected absorb(message: ServerMessage): boolean {
    if (message.type === 'terminal' && this.state !== 'connected') this.sendFrom(message.typed);
    if (message.type === 'output') {
      this.output = (this.output + message.text).slice(-KEPT_OUTPUT);
      this.printed = message.at + message.text.length;
    }
    if (message.type !== 'error') this.rejoinWith({ ...this.request, from: this.printed });
    return true;
  }

  protected completesJoin(message: ServerMessage): boolean {
    return message.type === 'terminal';
  }

  private sendFrom(start: number): void {
    for (let at = start; at < this.typed.length; at += LONGEST_INPUT)
      this.link.send({ type: 'input', text: this.typed.slice(at, at + LONGEST_INPUT), at });
  }
}
