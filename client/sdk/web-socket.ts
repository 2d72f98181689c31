import NodeSocket from 'ws';
import { LOST, type Carrier, type CarrierEvents } from './carrier.js';

/** In a browser `ws` is an empty stub, and the built-in class has the same interface. */
const Socket = Object.hasOwn(NodeSocket, 'OPEN')
  ? NodeSocket
  : (globalThis as unknown as { WebSocket: typeof NodeSocket }).WebSocket;

export function openWebSocket(url: string, events: CarrierEvents): Carrier {
  const socket = new Socket(url);
  let cause = LOST;
  socket.onopen = () => events.opened();
  socket.onmessage = ({ data }) => events.received(String(data));
  socket.onerror = ({ message }) => (cause = message || cause);
  socket.onclose = ({ reason }) => events.dropped(reason || cause);
  return {
    send: (text) => socket.readyState === Socket.OPEN && socket.send(text),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      // A polite close waits for an answer, and would keep Node alive if none came.
      if (Socket === NodeSocket) socket.terminate();
      else socket.close();
    },
  };
}
