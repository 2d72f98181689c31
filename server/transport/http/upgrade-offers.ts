// Java's HttpClient and `curl --http2` offer `Upgrade: h2c` with ordinary requests. A server that listens
// for upgrades gets every offer there, past its routes and limits, unless Node is told which ones count.
import { createServer, IncomingMessage, type ServerOptions } from 'node:http';

function asksForWebSocket({ headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === 'websocket';
}

/** Node sets `upgrade` on each request, and reads it back once it has the headers, to choose the event. */
class ChoosyRequest extends IncomingMessage {
  // Only declared, since the setter already runs in the constructor of the base class.
  declare private hasOffer: boolean | null;

  get upgrade(): boolean {
    return this.hasOffer === true && (this.method === 'CONNECT' || asksForWebSocket(this));
  }

  set upgrade(hasOffer: boolean | null) {
    this.hasOffer = hasOffer;
  }
}

/** Options for `createServer`, with which any offer but a WebSocket is served as an ordinary request. */
export const ONLY_WEBSOCKET_UPGRADES: ServerOptions & {
  shouldUpgradeCallback?: typeof asksForWebSocket;
} =
  // Node 20 lacks the option that was made for this.
  'shouldUpgradeCallback' in createServer()
    ? { shouldUpgradeCallback: asksForWebSocket }
    : { IncomingMessage: ChoosyRequest };
