/**
 * How long a test waits for any one event. It only ends a wait that would never end, so it is far above
 * what a slow and crowded machine needs. It is below mocha's limit, whose error names no event.
 */
export const PATIENCE = { timeoutMs: 100_000 };
