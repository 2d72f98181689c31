// What the client uses of `ws`. The library's own types would bring Node's globals into the page.

export default class WebSocket {
  static readonly OPEN: 1;
  constructor(url: string);
  readonly readyState: number;
  onopen: (() => void) | null;
  onmessage: ((event: { data: unknown }) => void) | null;
  onerror: ((event: { message: string }) => void) | null;
  onclose: ((event: { reason: string }) => void) | null;
  send(text: string): void;
  close(): void;
  terminate(): void;
}
