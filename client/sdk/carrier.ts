/** Takes the text of messages to the server and back, until either side closes it. */
export interface Carrier {
  /** Only once it has opened. */
  send(text: string): void;
  /** No event follows. */
  close(): void;
}

export interface CarrierEvents {
  opened(): void;
  received(text: string): void;
  dropped(cause: string): void;
}

export const LOST = 'The connection was lost.';
