import { connect, type Client } from '@mazecast/client';
import { isInteractive } from './keyboard.js';

/** A person wants the newest board, and a program that reads a pipe wants every one. */
export function connectTerminal(server: string): Client {
  return connect(server, { transport: 'auto', keepUp: isInteractive() });
}
