export const TRANSPORTS = ['websocket', 'http', 'auto'] as const;
export type Transport = (typeof TRANSPORTS)[number];

/** A misspelt one would quietly be a WebSocket, and its test would pass for nothing. */
export function checkTransport(transport: Transport = 'websocket'): void {
  if (TRANSPORTS.includes(transport)) return;
  throw new RangeError(
    `"transport" is one of ${TRANSPORTS.join(', ')}, not ${JSON.stringify(transport)}.`,
  );
}
