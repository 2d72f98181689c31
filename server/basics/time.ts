/** The server's timers and its stopwatch. A program that runs the server in its own process may replace them. */
export const time = {
  now: (): number => performance.now(),
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
};

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => time.setTimeout(resolve, ms));
}
