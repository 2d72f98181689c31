/** What a session needs of the program that it runs in. */
export interface Host {
  /** Runs `action` later. Returns the function that calls it off. */
  after(ms: number, action: () => unknown): () => void;
  /** Hears of each wait after joining for which the caller set no time limit. Returns the function to call at its end. */
  beginWait?(describe: () => string): () => void;
  /** Asked before each fetch of the connection with this key. False where held requests would block others. */
  mayHoldRequest?(key: string): boolean;
  /** Runs `action` if the program goes away before `signal` aborts. */
  whenLeaving?(action: () => void, signal: AbortSignal): void;
}

export const PLAIN_HOST: Host = {
  after(ms, action) {
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  },
};
