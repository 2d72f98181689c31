// A browser does not say why a socket failed. Where HTTP works and a socket does not, the network blocks WebSockets.
import { useState } from 'preact/hooks';
import { useWindowEvent } from './parts/window-event.js';

const PATIENCE_MS = 1500;
const PROBE_MS = 2500;
const SOCKET_URL = new URL('ws', document.baseURI).href.replace(/^http/, 'ws');

export const SOCKETS_BLOCKED = `This network blocks WebSockets, which live games need. Try another network, or ask whoever runs this one, or the proxy in front of the server, to allow WebSocket connections (HTTP upgrades) to ${SOCKET_URL}`;

let isBlocked = false;
let waiting = 0;
let isInvestigating = false;

/** Looks for the cause if `opening` takes long. */
export function expectSocket<Value>(opening: Promise<Value>): Promise<Value> {
  waiting++;
  void investigate();
  return opening.finally(() => waiting--);
}

/** Any socket that opens shows that the server is there, and that nothing blocks the way. */
export function noteConnected(): void {
  setBlocked(false);
  dispatchEvent(new Event('server-back'));
}

export function useSocketsBlocked(): boolean {
  const [value, setValue] = useState(isBlocked);
  useWindowEvent('sockets-checked', () => setValue(isBlocked));
  return value;
}

function setBlocked(value: boolean): void {
  isBlocked = value;
  dispatchEvent(new Event('sockets-checked'));
}

async function investigate(): Promise<void> {
  if (isInvestigating) return;
  isInvestigating = true;
  for (let round = 1; waiting > 0; round++) {
    await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS * Math.min(round, 10)));
    // HTTP is asked twice, since the server may stop or start in between.
    const blocks =
      waiting > 0 && (await httpWorks()) && !(await socketOpens()) && (await httpWorks());
    if (waiting > 0) setBlocked(blocks);
  }
  isInvestigating = false;
}

function httpWorks(): Promise<boolean> {
  return fetch('healthz', { signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

function socketOpens(): Promise<boolean> {
  const socket = new WebSocket(SOCKET_URL);
  return new Promise<boolean>((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(() => resolve(false), PROBE_MS);
  }).finally(() => socket.close());
}
