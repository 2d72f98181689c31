/** A player who has not moved for this long counts as idle. */
export const IDLE_MS = 45_000;

/** The time spent playing. It starts with the first move. */
export interface PlayClock {
  readonly ms: number;
  /** The last move, unless a pause has come since. */
  readonly since?: number | undefined;
}

/** A gap between two moves counts only until the player is idle. */
export function afterMoveAt({ ms, since }: PlayClock, at: number): PlayClock {
  return { ms: ms + Math.min(IDLE_MS, Math.max(0, at - (since ?? at))), since: at };
}

/** The gap that a pause falls into does not count. */
export function afterPause({ ms }: PlayClock): PlayClock {
  return { ms };
}
