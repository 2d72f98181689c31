/** How long a test waits for any one event. It is below mocha's limit, whose error names no event. */
export const PATIENCE = { timeoutMs: 20_000 };
